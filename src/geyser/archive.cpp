#include "geyser/archive.hpp"

#include "base/failure.hpp"
#include "geyser/names.hpp"

#include <zip.h>

#include <cerrno>

namespace cubist::geyser {
namespace {

/// 1 January 2000.
constexpr zip_uint16_t dos_date = (20U << 9U) | (1U << 5U) | 1U;
constexpr zip_uint32_t regular_file = 0100644U << 16U;
constexpr zip_uint32_t deflate_level = 4;

[[noreturn]] void fail_to_write(const std::filesystem::path& file, std::string_view cause) {
    fail(fmt::format("cannot write to {}: {}", file.parent_path().string(), cause));
}

bool add_entry(zip_t* zip, const std::string& path, zip_source_t* source) {
    const zip_int64_t index = source == nullptr ? -1 : zip_file_add(zip, path.c_str(), source, 0);
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    const zip_int32_t method = path.ends_with(".png") ? ZIP_CM_STORE : ZIP_CM_DEFLATE;
    return zip_set_file_compression(zip, index, method, deflate_level) == 0 &&
           zip_file_set_dostime(zip, index, 0, dos_date, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, regular_file) == 0;
}

} // namespace

Archive::Archive(const std::filesystem::path& target)
    : spool_file_(target), spool_(spool_file_.path(), std::ios::binary) {}

void Archive::add(const std::string& path, std::string_view content) {
    std::string hash = hashed(content);
    const std::scoped_lock lock(mutex_);
    if (!entries_.try_emplace(path, Entry{spooled_, std::ssize(content), std::move(hash)}).second) {
        return;
    }
    spooled_ += content.size();
    if (!spool_.write(content.data(), std::ssize(content)).flush()) {
        fail_to_write(spool_file_.path(), std::generic_category().message(errno));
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
        listing += path + entry.hash;
    }
    return hashed(listing);
}

void Archive::write_zip(const std::filesystem::path& file) {
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
        zip_open(file.string().c_str(), ZIP_CREATE | ZIP_EXCL, nullptr), zip_discard);
    if (!zip) {
        fail_to_write(file, "cannot create a zip");
    }
    const std::string spool = spool_file_.path().string();
    for (const auto& [path, entry] : entries_) {
        if (!add_entry(zip.get(), path,
                       zip_source_file(zip.get(), spool.c_str(), entry.offset, entry.size))) {
            fail_to_write(file, zip_strerror(zip.get()));
        }
    }
    if (zip_close(zip.get()) != 0) {
        fail_to_write(file, zip_strerror(zip.get()));
    }
    std::ignore = zip.release();
}

} // namespace cubist::geyser
