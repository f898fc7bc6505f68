#include "cubist/base/files.hpp"

#include "base/failure.hpp"
#include "base/file_buffer.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>

namespace cubist {

namespace fs = std::filesystem;

namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

} // namespace

Result<Bytes> read_file(const fs::path& path, std::size_t max_bytes) {
    return guarded([&] {
        const auto refuse = [&path](const std::string& cause) {
            fail(fmt::format("cannot read {}: {}", path.string(), cause));
        };
        std::error_code code;
        const std::uintmax_t size = fs::file_size(path, code);
        if (code) {
            refuse(fs::exists(path) ? "not a regular file" : code.message());
        }
        check_limit(size, max_bytes, "bytes", "file_bytes");

        std::filebuf file;
        file.pubsetbuf(nullptr, 0);
        if (file.open(path, std::ios::in | std::ios::binary) == nullptr) {
            refuse(last_error().message());
        }
        Bytes bytes = room_for_file(size);
        bytes.resize(size);
        const auto wanted = static_cast<std::streamsize>(size);
        if (file.sgetn(bytes.data(), wanted) != wanted || file.sgetc() != EOF) {
            refuse("it changed while it was read");
        }
        return bytes;
    });
}

Result<void> write_file(const fs::path& path, std::string_view content) {
    return guarded([&] {
        thread_local std::mt19937_64 random(std::random_device{}());
        const fs::path draft = path.parent_path() / fmt::format(".cubist-{:016x}", random());
        std::error_code code;
        if (fs::is_other(fs::symlink_status(path, code))) {
            fail(fmt::format("cannot write {}: not a regular file", path.string()));
        }
        code.clear();
        if (path.has_parent_path()) {
            fs::create_directories(path.parent_path(), code);
        }
        if (!code) {
            std::ofstream file(draft, std::ios::binary);
            file.write(content.data(), static_cast<std::streamsize>(content.size()));
            file.close();
            code = file ? std::error_code() : last_error();
        }
        if (!code) {
            fs::rename(draft, path, code);
        }
        if (code) {
            std::error_code ignored;
            fs::remove(draft, ignored);
            fail(fmt::format("cannot write {}: {}", path.string(), code.message()));
        }
    });
}

} // namespace cubist
