#pragma once

#include <cubist/pipeline/library.hpp>

namespace host {

inline const cubist::Key robot = "cubist:models/robot.bbmodel";

/// A library that has published the bundled pack.
class BundledLibrary : public cubist::Library {
public:
    explicit BundledLibrary(cubist::LibraryOptions options = {}) : Library(std::move(options)) {
        add_pack(BUNDLED_PACK);
        reload();
    }
};

} // namespace host
