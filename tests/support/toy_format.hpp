#pragma once

#include "cubist/loading/load_context.hpp"
#include "cubist/model/model.hpp"

#include <sstream>
#include <stdexcept>

namespace cubist::test {

/// A host's format, written against the public headers alone. A file is pairs of words, and each
/// does one thing: `bone NAME`, `texture PATH`, `include PATH`, `warn TEXT`, `throw TEXT`, or
/// `index NUMBER`, which makes a triangle of that vertex.
inline Result<Model> load_toy(LoadContext& context) {
    const Result<File> file = context.read();
    if (!file) {
        return Error(file.error());
    }
    Model model;
    std::istringstream words(file->bytes);
    for (std::string verb, word; words >> verb >> word;) {
        if (verb == "bone") {
            model.skeleton.bones.push_back({word});
        } else if (verb == "texture") {
            model.textures.push_back(
                context.or_placeholder(context.read_texture(context.key().sibling(word)), verb));
        } else if (verb == "include") {
            const Result<ModelPtr> other = context.load(context.key().sibling(word));
            if (!other) {
                return Error(other.error());
            }
            model.skeleton = (*other)->skeleton;
        } else if (verb == "warn") {
            context.warn(verb, word);
        } else if (verb == "index") {
            model.mesh.indices.assign(3, std::stoi(word));
        } else {
            throw std::runtime_error(word);
        }
    }
    return model;
}

} // namespace cubist::test
