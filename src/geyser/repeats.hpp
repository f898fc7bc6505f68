#pragma once

#include "geyser/inputs.hpp"

#include <map>

namespace cubist::geyser {

/// Each look is converted by itself, so a small file that shows a large model in many tints or
/// combinations asks for much work. This counts the models in the distinct looks of one file.
class Repeats {
public:
    void add(const java::ModelReference& model) { ++uses_[model.file]; }

    /// Throws a `Failure` if the models that recur add up to too much.
    void check(Inputs& inputs) const;

private:
    std::map<Key, std::size_t> uses_;
};

} // namespace cubist::geyser
