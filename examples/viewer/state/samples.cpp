#include "state/samples.hpp"

#include "state/search.hpp"

#include <fmt/core.h>

namespace viewer {

cubist::ModelRequest Sample::request() const {
    cubist::ModelRequest request(key);
    if (!motion.empty()) {
        request.options.animations.emplace_back(motion);
    }
    return request;
}

cubist::Result<const Sample*> find_sample(std::string_view name) {
    const std::string wanted = folded(name);
    std::string known;
    const auto fits = [&](const Sample& sample) {
        known += fmt::format(", {} ({})", sample.name, sample.format);
        return wanted == sample.name || wanted == sample.format;
    };
    for (const Sample& sample : samples) {
        if (fits(sample)) {
            return &sample;
        }
    }
    if (fits(house_sample)) {
        return &house_sample;
    }
    return cubist::error(fmt::format(R"(no sample is "{}"; there are all, none{})", name, known));
}

std::vector<Pack> bundled_packs() {
    namespace fs = std::filesystem;
    std::error_code code;
    const fs::path program = fs::read_symlink("/proc/self/exe", code);
    const fs::path installed = program.parent_path().parent_path() / "share/cubist";
    const fs::path assets = !code && fs::is_directory(installed / "pack", code)
                                ? installed
                                : fs::path(CUBIST_SOURCE_ASSETS);
    return {{assets / "bedrock"}, {assets / "pack"}};
}

} // namespace viewer
