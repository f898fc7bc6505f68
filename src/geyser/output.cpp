#include "geyser/output.hpp"

#include "base/encoding.hpp"
#include "base/failure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace cubist::geyser {

namespace fs = std::filesystem;

namespace {

fs::path resolved(const fs::path& path) {
    const fs::path whole = fs::weakly_canonical(fs::absolute(path));
    return whole.has_filename() ? whole : whole.parent_path();
}

std::string name_of_pack(const fs::path& pack) {
    constexpr std::size_t longest = 100;
    const fs::path whole = resolved(pack);
    std::string name = (fs::is_directory(whole) ? whole.filename() : whole.stem()).string();
    name.erase(0, name.find_first_not_of('.'));
    name.resize(std::min(name.size(), longest));
    // Other bytes stay, so that packs with names in other scripts get different files.
    std::ranges::replace_if(
        name,
        [](unsigned char byte) {
            return byte < ' ' || std::string_view(R"(<>:"/\|?*)").find(static_cast<char>(byte)) !=
                                     std::string_view::npos;
        },
        '_');
    name = valid_prefix_to_utf8(name, Encoding::utf8);
    return name.empty() ? "pack" : name;
}

void check_apart(const fs::path& file, const fs::path& input) {
    const fs::path inner = resolved(file.parent_path()) / file.filename();
    const fs::path outer = resolved(input);
    if (std::ranges::mismatch(outer, inner).in1 == outer.end()) {
        fail(fmt::format("writing {} would change the input {}; choose another output folder",
                         file.string(), input.string()));
    }
}

void check_written(const std::error_code& code, const fs::path& file) {
    if (code) {
        fail(fmt::format("cannot write {}: {}", file.string(), code.message()));
    }
}

} // namespace

Draft::Draft(fs::path target)
    : target_(std::move(target)),
      path_(target_.parent_path() / fmt::format(".cubist-draft-{:08x}", std::random_device()())) {
    std::error_code code;
    fs::create_directories(path_.parent_path(), code);
    check_written(code, target_);
}

Draft::~Draft() {
    std::error_code ignored;
    fs::remove(path_, ignored);
}

void Draft::publish() const {
    std::error_code code;
    fs::rename(path_, target_, code);
    check_written(code, target_);
}

OutputFiles::OutputFiles(const Options& options)
    : name(name_of_pack(options.pack)), pack(options.output / "packs" / (name + ".mcpack")),
      item_mappings(options.output / "custom_mappings" / (name + "_items.json")),
      block_mappings(options.output / "custom_mappings" / (name + "_blocks.json")),
      report(options.output / "report.json") {
    if (options.output.empty()) {
        fail("no output folder was given");
    }
    for (const fs::path& file : {pack, item_mappings, block_mappings, report}) {
        if (fs::is_directory(file)) {
            check_written(std::make_error_code(std::errc::is_a_directory), file);
        }
        check_apart(file, options.pack);
        for (const fs::path& input : options.beneath) {
            check_apart(file, input);
        }
    }
}

} // namespace cubist::geyser
