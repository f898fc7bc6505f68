#include "formats/obj/chunk.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "formats/obj/lines.hpp"
#include "formats/obj/tinyobj.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <istream>

namespace cubist::obj {
namespace {

constexpr std::size_t chunk_size = std::size_t{1} << 20U;

std::optional<Setting::Kind> setting_of(std::string_view keyword) {
    if (keyword == "usemtl") {
        return Setting::Kind::material;
    }
    if (keyword == "o" || keyword == "g") {
        return Setting::Kind::group;
    }
    if (keyword == "s") {
        return Setting::Kind::smoothing;
    }
    return keyword == "mtllib" ? std::optional(Setting::Kind::library) : std::nullopt;
}

/// How many words there are, or 0 if one has a letter that no number has.
int count_numbers(std::string_view words) {
    enum : std::uint8_t { blank, digit, other };
    static constexpr auto classes = [] {
        std::array<std::uint8_t, 256> table{};
        for (std::size_t letter = 0; letter < table.size(); ++letter) {
            table[letter] = is_blank(static_cast<char>(letter)) ? blank : other;
        }
        for (const char letter : std::string_view("0123456789.+-eE")) {
            table[letter] = digit;
        }
        return table;
    }();
    int count = 0;
    unsigned seen = 0;
    unsigned previous = blank;
    for (const char letter : words) {
        const unsigned current = classes[static_cast<unsigned char>(letter)];
        count += static_cast<int>(current > previous);
        seen |= current;
        previous = current;
    }
    return (seen & other) != 0 ? 0 : count;
}

template <glm::length_t Size>
bool is_finite(glm::vec<Size, float> value) {
    return std::isfinite(glm::dot(value, glm::vec<Size, float>(0)));
}

/// Hands tinyobjloader one statement at a time. So its callbacks know the line, and can read what
/// they are not told: vertex colours, smoothing groups and library names with spaces.
class ChunkParser final : std::streambuf {
public:
    ChunkParser(std::span<char> text, const Limits& limits, Chunk& chunk)
        : lines_(text), limits_(limits), chunk_(chunk) {
        // Room that is never filled costs no memory, and growing would.
        chunk.corners.reserve(text.size() / 12);
        chunk.faces.reserve(text.size() / 36);
    }

    [[nodiscard]] const Lines& lines() const { return lines_; }

    void parse() {
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* self, float x, float y, float z, float) {
            static_cast<ChunkParser*>(self)->add_position({x, y, z});
        };
        // Exporters write `nan` for these where they have none, which is read as 0.
        callbacks.texcoord_cb = [](void* self, float u, float v, float) {
            const glm::vec2 uv(u, v);
            static_cast<ChunkParser*>(self)->chunk_.uvs.push_back(is_finite(uv) ? uv
                                                                                : glm::vec2(0));
        };
        callbacks.normal_cb = [](void* self, float x, float y, float z) {
            static_cast<ChunkParser*>(self)->chunk_.normals.push_back(normalize_or({x, y, z}, {}));
        };
        callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            static_cast<ChunkParser*>(self)->add_face({corners, static_cast<std::size_t>(count)});
        };
        std::istream stream(this);
        stream.exceptions(std::ios::badbit);
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
        if (!chunk_.colors.empty()) {
            chunk_.colors.resize(chunk_.positions.size(), no_color);
        }
    }

private:
    int_type underflow() override {
        while (lines_.next()) {
            const std::string_view keyword = lines_.keyword();
            if (keyword == "f" || keyword == "v" || keyword == "vt" || keyword == "vn") {
                if (keyword == "v" && trimmed(lines_.arguments()).empty()) {
                    fail("expected three numbers");
                }
                const std::span<char> statement = lines_.statement();
                if (const std::size_t hash = lines_.arguments().find('#');
                    hash != std::string_view::npos) {
                    std::ranges::replace_if(
                        statement.last(lines_.arguments().size() - hash),
                        [](char letter) { return letter != '\n'; }, ' ');
                }
                setg(statement.data(), statement.data(), statement.data() + statement.size());
                return traits_type::to_int_type(statement.front());
            }
            if (const auto kind = setting_of(keyword)) {
                chunk_.settings.push_back({*kind, lines_.number(), chunk_.faces.size(),
                                           std::string(trimmed(lines_.arguments()))});
            }
        }
        return traits_type::eof();
    }

    void add_position(glm::vec3 position) {
        const int count = count_numbers(lines_.arguments());
        if (count < 3 || !is_finite(position)) {
            fail(fmt::format("expected three finite numbers, not \"{:.60}\"",
                             trimmed(lines_.arguments())));
        }
        if (count >= 6) {
            add_color();
        }
        chunk_.positions.push_back(position);
    }

    void add_color() {
        std::string_view words = lines_.arguments();
        for (int i = 0; i < 3; ++i) {
            take_word(words);
        }
        glm::vec3 color(1);
        for (int i = 0; i < 3; ++i) {
            const double value = parse_number(take_word(words)).value_or(1);
            color[i] = static_cast<float>(std::clamp(value, 0.0, 255.0));
        }
        chunk_.colors.resize(chunk_.positions.size(), no_color);
        chunk_.colors.push_back(color);
    }

    void add_face(std::span<const tinyobj::index_t> corners) {
        check_limit(corners.size(), limits_.polygon_corners, "corners", "polygon_corners");
        for (const tinyobj::index_t& corner : corners) {
            chunk_.corners.emplace_back(corner.vertex_index, corner.texcoord_index,
                                        corner.normal_index);
        }
        chunk_.faces.push_back(
            {lines_.number(), static_cast<std::uint32_t>(corners.size()), chunk_.counts()});
    }

    Lines lines_;
    const Limits& limits_;
    Chunk& chunk_;
};

} // namespace

std::vector<Chunk> parse_chunks(Bytes file, const Limits& limits, Executor& executor) {
    Bytes text = plain_text(std::move(file));
    const std::vector<std::span<char>> pieces = split_at_statements(text, chunk_size);

    struct Ending {
        Result<void> result;
        std::uint32_t line = 0;
    };
    std::vector<Chunk> chunks(pieces.size());
    std::vector<Ending> endings(pieces.size());
    executor.run(pieces.size(), [&](std::size_t i) {
        // Neighbouring chunks share cache lines, so each is filled elsewhere.
        Chunk chunk;
        ChunkParser parser(pieces[i], limits, chunk);
        endings[i].result = guarded([&parser] { parser.parse(); });
        endings[i].line = endings[i].result ? parser.lines().lines_read() : parser.lines().number();
        chunks[i] = std::move(chunk);
    });

    std::uint32_t lines = 0;
    for (std::size_t i = 0; i < chunks.size(); ++i) {
        chunks[i].lines_before = lines;
        if (!endings[i].result) {
            fail_at(chunks[i].place(endings[i].line), endings[i].result.error().message);
        }
        lines += endings[i].line;
    }
    return chunks;
}

} // namespace cubist::obj
