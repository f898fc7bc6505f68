#include "base/encoding.hpp"
#include "base/failure.hpp"
#include "base/file_buffer.hpp"
#include "base/text.hpp"
#include "resource/disk_sources.hpp"
#include "resource/zip_bombs.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <mutex>

namespace cubist {
namespace {

constexpr std::array name_encodings{Encoding::utf8, Encoding::shift_jis, Encoding::gbk};

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

/// Chinese names that are read as Shift-JIS come out as half-width katakana, from U+FF80.
bool reads_well(std::string_view raw_name, Encoding encoding) {
    const std::optional<std::string> name = to_utf8(raw_name, encoding);
    return name && (encoding != Encoding::shift_jis || name->find("\xEF\xBE") == std::string::npos);
}

/// The encoding that the archive's names are listed in.
Encoding likeliest_encoding(const std::vector<std::string_view>& raw_names) {
    return std::ranges::max(name_encodings, {}, [&raw_names](Encoding encoding) {
        return std::ranges::count_if(raw_names, [encoding](std::string_view name) {
            return !is_ascii(name) && reads_well(name, encoding);
        });
    });
}

std::string listed_name(std::string_view raw_name, Encoding encoding) {
    if (is_ascii(raw_name)) {
        return std::string(raw_name);
    }
    for (const Encoding candidate : {encoding, Encoding::utf8, Encoding::shift_jis}) {
        if (std::optional<std::string> name = to_utf8(raw_name, candidate)) {
            return std::move(*name);
        }
    }
    return std::string(raw_name);
}

[[noreturn]] void fail_as_damaged() { fail("the zip entry is damaged"); }

/// Memory follows what arrives, since `size` is only what a header claims.
Bytes read_exactly(zip_file_t* file, std::size_t size) {
    constexpr std::size_t step = std::size_t{4} << 20U;
    Bytes bytes = room_for_file(std::min(size, step));
    while (bytes.size() < size) {
        const std::size_t start = bytes.size();
        bytes.resize(std::min(size, start + step));
        if (zip_fread(file, &bytes[start], bytes.size() - start) !=
            static_cast<zip_int64_t>(bytes.size() - start)) {
            fail_as_damaged();
        }
    }
    // The read past the end is what makes libzip compare the checksum.
    if (char excess = 0; zip_fread(file, &excess, 1) != 0) {
        fail_as_damaged();
    }
    return bytes;
}

Bytes inflated(std::string_view packed, const zip_stat_t& claim) {
    constexpr std::size_t best_deflate_ratio = 1032;
    if (claim.size / best_deflate_ratio > packed.size()) {
        fail_as_damaged();
    }
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
        inflater(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) {
        throw std::bad_alloc();
    }
    Bytes bytes = room_for_file(claim.size);
    bytes.resize(claim.size);
    if (libdeflate_deflate_decompress(inflater.get(), packed.data(), packed.size(), bytes.data(),
                                      bytes.size(), nullptr) != LIBDEFLATE_SUCCESS ||
        libdeflate_crc32(0, bytes.data(), bytes.size()) != claim.crc) {
        fail_as_damaged();
    }
    return bytes;
}

/// libzip reads the whole directory once for each record in the archive's tail that could end it.
/// More than one comes only from a small zip that is stored last.
bool has_too_many_ends(zip_source_t* source, std::size_t size) {
    constexpr std::size_t tail_size = 66'000;
    constexpr int most_ends = 16;
    Bytes tail(std::min(size, tail_size), '\0');
    if (zip_source_open(source) != 0) {
        return false;
    }
    zip_source_seek(source, -std::ssize(tail), SEEK_END);
    zip_source_read(source, tail.data(), tail.size());
    zip_source_close(source);
    int ends = 0;
    for (std::size_t at = tail.find("PK\5\6"); at != Bytes::npos;
         at = tail.find("PK\5\6", at + 1)) {
        ++ends;
    }
    return ends > most_ends;
}

class ZipSource final : public Source {
public:
    using Opener = FunctionRef<zip_source_t*(const Bytes&, zip_error_t*)>;

    /// `bytes` is empty if the archive, of `size` bytes, is on disk.
    ZipSource(std::string name, Bytes bytes, std::size_t size, const Limits& limits,
              Opener open_archive)
        : name_(std::move(name)), bytes_(std::move(bytes)), bombs_(size, limits) {
        zip_error_t problem;
        zip_error_init(&problem);
        zip_source_t* source = open_archive(bytes_, &problem);
        if (size == 0) {
            // libzip would take it for a new archive, and crashes on a seek in it.
            zip_error_set(&problem, ZIP_ER_NOZIP, 0);
        } else if (source != nullptr && has_too_many_ends(source, size)) {
            zip_error_set(&problem, ZIP_ER_INCONS, 0);
        } else if (source != nullptr) {
            archive_.reset(zip_open_from_source(source, ZIP_RDONLY, &problem));
        }
        const std::string cause = zip_error_strerror(&problem);
        zip_error_fini(&problem);
        if (!archive_) {
            zip_source_free(source);
            throw Failure({.pack = name_, .message = "cannot open the zip: " + cause});
        }
        if (Result<void> indexed = guarded([&] { index_entries(limits); }); !indexed) {
            indexed.error().pack = name_;
            throw Failure(std::move(indexed.error()));
        }
    }

    [[nodiscard]] std::string name() const override { return name_; }

    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
        std::vector<std::string> paths;
        for (const auto& [path, index] : entries_) {
            if (path.starts_with(folder)) {
                paths.push_back(path);
            }
        }
        return paths;
    }

    [[nodiscard]] bool contains(std::string_view path) const override {
        return entry(path).has_value();
    }

    [[nodiscard]] Result<Bytes> read(std::string_view path, std::size_t max_bytes) const override {
        const std::optional<zip_uint64_t> index = entry(path);
        return index ? guarded([&] { return extract(path, *index, max_bytes); })
                     : error("no such file");
    }

    [[nodiscard]] std::optional<std::string> find(std::string_view path) const override {
        std::call_once(lowercase_indexed_, [this] {
            for (const auto& [listed, index] : entries_) {
                paths_by_lowercase_.emplace(lowercase(listed), listed);
            }
        });
        const auto found = paths_by_lowercase_.find(lowercase(as_listed(path)));
        return found == paths_by_lowercase_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    void index_entries(const Limits& limits) {
        const auto count = static_cast<std::size_t>(zip_get_num_entries(archive_.get(), 0));
        check_limit(count, limits.archive_entries, "zip entries", "archive_entries");
        std::vector<std::string_view> raw_names(count);
        for (std::size_t index = 0; index < count; ++index) {
            const char* raw_name = zip_get_name(archive_.get(), index, ZIP_FL_ENC_RAW);
            raw_names[index] = raw_name == nullptr ? "" : raw_name;
        }

        const Encoding encoding = likeliest_encoding(raw_names);
        entries_.reserve(count);
        for (std::size_t index = 0; index < count; ++index) {
            const std::string name = listed_name(raw_names[index], encoding);
            const bool is_folder = name.empty() || name.ends_with('/') || name.ends_with('\\');
            // Some tools start every name with a slash.
            std::string path = normal_path("./" + name);
            if (is_folder || path.starts_with("__MACOSX/") || (path + '/').starts_with("../")) {
                continue;
            }
            if (!is_ascii(path)) {
                note_other_readings(raw_names[index], path);
            }
            if (zip_stat_t claim{};
                zip_stat_index(archive_.get(), index, ZIP_FL_ENC_RAW, &claim) == 0) {
                bombs_.count({path, claim.size, claim.comp_size});
            }
            entries_.insert_or_assign(std::move(path), index);
        }
    }

    /// Step by step, because a model in a listed folder names its textures in its own encoding.
    void note_other_readings(std::string_view raw_name, std::string_view path) {
        const std::vector<std::string_view> listed_steps = split(path, '/');
        for (const Encoding encoding : name_encodings) {
            const std::string other = normal_path("./" + to_utf8(raw_name, encoding).value_or(""));
            const std::vector<std::string_view> steps = split(other, '/');
            for (std::size_t i = 0; steps.size() == listed_steps.size() && i < steps.size(); ++i) {
                listed_steps_.emplace(lowercase(steps[i]), listed_steps[i]);
            }
        }
    }

    [[nodiscard]] std::string as_listed(std::string_view path) const {
        std::string listed;
        for (const std::string_view step : split(path, '/')) {
            const auto other = listed_steps_.find(lowercase(step));
            const bool keep = is_ascii(step) || other == listed_steps_.end();
            listed.append(listed.empty() ? "" : "/").append(keep ? step : other->second);
        }
        return listed;
    }

    [[nodiscard]] std::optional<zip_uint64_t> entry(std::string_view path) const {
        auto found = entries_.find(path);
        if (found == entries_.end() && !listed_steps_.empty()) {
            found = entries_.find(as_listed(path));
        }
        return found == entries_.end() ? std::nullopt : std::optional(found->second);
    }

    /// libzip serves one thread at a time, so a deflated entry is taken from it still packed.
    [[nodiscard]] Bytes extract(std::string_view path, zip_uint64_t index,
                                std::size_t max_bytes) const {
        std::unique_lock lock(mutex_);
        zip_stat_t claim{};
        const bool is_known = zip_stat_index(archive_.get(), index, 0, &claim) == 0;
        const bool is_deflated = claim.comp_method == ZIP_CM_DEFLATE && claim.size > 0;
        std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
            zip_fopen_index(archive_.get(), index, is_deflated ? ZIP_FL_COMPRESSED : 0),
            zip_fclose);
        if (!is_known || !file) {
            fail(fmt::format("cannot read the zip entry: {}", zip_strerror(archive_.get())));
        }
        check_limit(claim.size, max_bytes, "bytes", "file_bytes");
        bombs_.check({path, claim.size, claim.comp_size});
        Bytes bytes = read_exactly(file.get(), is_deflated ? claim.comp_size : claim.size);
        file.reset();
        lock.unlock();
        return is_deflated ? inflated(bytes, claim) : std::move(bytes);
    }

    std::string name_;
    Bytes bytes_;
    BombDetector bombs_;
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive_{nullptr, zip_discard};
    StringMap<zip_uint64_t> entries_;
    /// From each reading of a folder's or file's name, in lower case, to the one that is listed.
    StringMap<std::string> listed_steps_;
    mutable std::mutex mutex_;
    mutable std::once_flag lowercase_indexed_;
    mutable StringMap<std::string> paths_by_lowercase_;
};

} // namespace

SourcePtr open_zip_file(const std::filesystem::path& file, const Limits& limits) {
    const auto open = [&file](const Bytes&, zip_error_t* problem) {
        return zip_source_file_create(file.string().c_str(), 0, 0, problem);
    };
    return std::make_shared<ZipSource>(file.filename().string(), Bytes(),
                                       std::filesystem::file_size(file), limits, open);
}

Result<SourcePtr> open_zip(std::string name, Bytes archive, const Limits& limits) {
    const auto open = [](const Bytes& bytes, zip_error_t* problem) {
        return zip_source_buffer_create(bytes.data(), bytes.size(), 0, problem);
    };
    return guarded([&]() -> SourcePtr {
        const std::size_t size = archive.size();
        return std::make_shared<ZipSource>(std::move(name), std::move(archive), size, limits, open);
    });
}

} // namespace cubist
