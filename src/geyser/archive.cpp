#include "geyser/archive.hpp"

#include "base/deflate.hpp"
#include "base/failure.hpp"
#include "geyser/names.hpp"

#include <zip.h>

#include <cerrno>
#include <cstring>
#include <deque>

namespace cubist::geyser {
namespace {

/// 1 January 2000.
constexpr zip_uint16_t dos_date = (20U << 9U) | (1U << 5U) | 1U;
constexpr zip_uint32_t regular_file = 0100644U << 16U;

[[noreturn]] void fail_to_write(const std::filesystem::path& file, std::string_view cause) {
    fail(fmt::format("cannot write to {}: {}", file.parent_path().string(), cause));
}

bool add_entry(zip_t* zip, const std::string& path, zip_source_t* source, bool is_deflated) {
    const zip_int64_t index = source == nullptr ? -1 : zip_file_add(zip, path.c_str(), source, 0);
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    return (is_deflated || zip_set_file_compression(zip, index, ZIP_CM_STORE, 0) == 0) &&
           zip_file_set_dostime(zip, index, 0, dos_date, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, regular_file) == 0;
}

} // namespace

/// Gives libzip an entry that is packed already, which it then only copies.
class Archive::EntrySource {
public:
    EntrySource(std::istream& spool, const Entry& entry) : spool_(spool), entry_(entry) {}

    static zip_int64_t callback(void* self, void* data, zip_uint64_t size,
                                zip_source_cmd_t command) {
        return static_cast<EntrySource*>(self)->answer(data, size, command);
    }

private:
    zip_int64_t answer(void* data, zip_uint64_t size, zip_source_cmd_t command) {
        switch (command) {
        case ZIP_SOURCE_SUPPORTS:
            return ZIP_SOURCE_SUPPORTS_READABLE;
        case ZIP_SOURCE_STAT:
            describe(*static_cast<zip_stat_t*>(data));
            return sizeof(zip_stat_t);
        case ZIP_SOURCE_OPEN:
            left_ = entry_.packed_size;
            return spool_.seekg(static_cast<std::streamoff>(entry_.offset)) ? 0 : -1;
        case ZIP_SOURCE_READ:
            size = std::min(size, left_);
            left_ -= size;
            return spool_.read(static_cast<char*>(data), static_cast<std::streamsize>(size))
                       ? static_cast<zip_int64_t>(size)
                       : -1;
        case ZIP_SOURCE_ERROR: {
            const std::array<int, 2> codes{ZIP_ER_READ, EIO};
            std::memcpy(data, codes.data(), sizeof(codes));
            return sizeof(codes);
        }
        default:
            return 0;
        }
    }

    void describe(zip_stat_t& stat) const {
        stat.valid |= ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_COMP_METHOD | ZIP_STAT_CRC;
        stat.size = entry_.size;
        stat.comp_size = entry_.packed_size;
        stat.comp_method = entry_.is_deflated ? ZIP_CM_DEFLATE : ZIP_CM_STORE;
        stat.crc = entry_.checksum;
    }

    std::istream& spool_;
    const Entry& entry_;
    zip_uint64_t left_ = 0;
};

Archive::Archive(const std::filesystem::path& target)
    : spool_file_(target), spool_(spool_file_.path(), std::ios::in | std::ios::out |
                                                          std::ios::trunc | std::ios::binary) {}

void Archive::add(const std::string& path, std::string_view content) {
    if (contains(path)) {
        return;
    }
    Entry entry{.size = content.size(),
                .checksum = crc32_of(content),
                .is_deflated = !path.ends_with(".png"),
                .hash = hash_bytes(content)};
    const Bytes smaller = entry.is_deflated ? deflated(content, DeflateWrapping::bare) : Bytes();
    const std::string_view packed = entry.is_deflated ? smaller : content;
    entry.packed_size = packed.size();

    const std::scoped_lock lock(mutex_);
    entry.offset = std::exchange(spooled_, spooled_ + packed.size());
    entries_.try_emplace(path, entry);
    spool_.write(packed.data(), std::ssize(packed));
    check_spool();
}

void Archive::check_spool() {
    if (!spool_) {
        // The first failure knows the cause.
        spool_error_ = spool_error_ != 0 ? spool_error_ : errno;
        fail_to_write(spool_file_.path(), std::generic_category().message(spool_error_));
    }
}

std::string Archive::add(Asset asset) {
    add(asset.path, asset.text);
    return std::move(asset.identifier);
}

std::string Archive::add(const Image& image) {
    const std::string_view pixels(reinterpret_cast<const char*>(image.pixels.data()),
                                  image.pixels.size() * sizeof(Rgba));
    std::string name = hashed(fmt::format("{} {}", image.size.x, hashed(pixels)));
    // Many items share an icon, and encoding is the dearest step of a conversion.
    if (const std::string path = texture_path(name) + ".png"; !contains(path)) {
        add(path, or_throw(encode_png(image)));
    }
    return name;
}

bool Archive::contains(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    return entries_.contains(path);
}

std::string Archive::fingerprint() const {
    std::string listing;
    for (const auto& [path, entry] : entries_) {
        listing += fmt::format("{}{:016x}", path, entry.hash);
    }
    return hashed(listing);
}

void Archive::write_zip(const std::filesystem::path& file) {
    spool_.flush();
    check_spool();
    std::deque<EntrySource> sources;
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
        zip_open(file.string().c_str(), ZIP_CREATE | ZIP_EXCL, nullptr), zip_discard);
    if (!zip) {
        fail_to_write(file, "cannot create a zip");
    }
    for (const auto& [path, entry] : entries_) {
        zip_source_t* source = zip_source_function(zip.get(), &EntrySource::callback,
                                                   &sources.emplace_back(spool_, entry));
        if (!add_entry(zip.get(), path, source, entry.is_deflated)) {
            fail_to_write(file, zip_strerror(zip.get()));
        }
    }
    if (zip_close(zip.get()) != 0) {
        fail_to_write(file, zip_strerror(zip.get()));
    }
    std::ignore = zip.release();
}

} // namespace cubist::geyser
