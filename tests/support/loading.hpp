#pragma once

#include "cubist/loading/load_session.hpp"

#include <map>
#include <memory>
#include <string>

namespace cubist::test {

/// File contents by key.
using Files = std::map<Key, Bytes>;

struct LoadSettings {
    Limits limits;
    bool keep_pixels = true;
};

/// The files as a pack named "test".
[[nodiscard]] SourcePtr pack_of(const Files& files);

/// A session over that pack, with the built-in formats.
[[nodiscard]] std::shared_ptr<LoadSession> session_of(const Files& files,
                                                      const LoadSettings& settings = {});

[[nodiscard]] LoadOutcome try_load(const Files& files, const ModelRequest& request,
                                   const LoadSettings& settings = {});

/// Throws, which fails the test, if there is no model or any diagnostic.
[[nodiscard]] ModelPtr load(const Files& files, const ModelRequest& request);

/// The error and the diagnostics, one a line, as a user would read them.
[[nodiscard]] std::string problems(const LoadOutcome& outcome);

/// Throws if the model is not valid.
[[nodiscard]] ModelPtr frozen(Model model);

} // namespace cubist::test
