#include "formats/obj/reading.hpp"

#include "base/failure.hpp"
#include "formats/obj/lines.hpp"
#include "resource/open_files.hpp"

#include <algorithm>

namespace cubist::obj {
namespace {

constexpr std::size_t chunk_size = std::size_t{256} << 10U;
constexpr std::size_t chunks_a_thread = 8;

class ChunkReader {
public:
    explicit ChunkReader(LoadContext& context)
        : context_(context), file_(or_throw(context.packs().open(context.key()))) {}

    std::vector<Chunk> read() && {
        const std::size_t batch_size =
            chunk_size * chunks_a_thread * context_.executor().concurrency();
        read_more(batch_size);
        if (is_utf16(text_)) {
            read_more(file_->size());
        }
        text_ = plain_text(std::move(text_));
        while (offset_ < file_->size()) {
            // The last piece may end inside a statement, so it waits for the next batch.
            const std::vector<std::span<char>> pieces = split_at_statements(text_, chunk_size);
            parse(std::span(pieces).first(pieces.size() - 1));
            text_.erase(0, text_.size() - pieces.back().size());
            read_more(std::max(batch_size, text_.size()));
        }
        parse(split_at_statements(text_, chunk_size));
        return std::move(chunks_);
    }

private:
    void read_more(std::size_t size) {
        const std::size_t kept = text_.size();
        text_.resize(kept + std::min(size, file_->size() - offset_));
        or_throw(file_->read(offset_, std::span(text_).subspan(kept)));
        offset_ += text_.size() - kept;
    }

    void parse(std::span<const std::span<char>> pieces) {
        std::vector<ParsedChunk> parsed(pieces.size());
        parallel_for(context_.executor(), pieces.size(),
                     [&](std::size_t i) { parsed[i] = parse_chunk(pieces[i], context_.limits()); });
        for (auto& [chunk, line] : parsed) {
            if (!chunk) {
                fail_at("line " + std::to_string(lines_ + line), chunk.error().message);
            }
            add(std::move(*chunk));
        }
    }

    void add(Chunk chunk) {
        chunk.lines_before = lines_;
        lines_ += chunk.line_count;
        counts_ += chunk.counts();
        triangles_ += chunk.triangle_count;
        const Limits& limits = context_.limits();
        check_limit(std::max({counts_.x, counts_.y, counts_.z}), limits.vertices, "vertices",
                    "vertices");
        check_limit(triangles_, limits.triangles, "triangles", "triangles");
        if (chunk.short_face_line && !std::exchange(has_short_faces_, true)) {
            context_.warn(chunk.place(*chunk.short_face_line),
                          "faces of fewer than three corners are left out");
        }
        chunks_.push_back(std::move(chunk));
    }

    LoadContext& context_;
    OpenFilePtr file_;
    std::size_t offset_ = 0;
    /// Read, and not yet parsed.
    Bytes text_;
    std::vector<Chunk> chunks_;
    std::uint32_t lines_ = 0;
    Triple counts_{0};
    std::size_t triangles_ = 0;
    bool has_short_faces_ = false;
};

} // namespace

std::vector<Chunk> read_chunks(LoadContext& context) { return ChunkReader(context).read(); }

} // namespace cubist::obj
