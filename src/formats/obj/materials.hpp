#pragma once

#include "base/text.hpp"
#include "formats/obj/textures.hpp"

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace cubist::obj {

/// The materials of a model's MTL files. Only those that faces use are added to the model.
class Materials {
public:
    Materials(Model& model, LoadContext& context) : model_(model), context_(context) {}

    /// Reads what an `mtllib` statement at `place` names. A missing file is a warning.
    void add_libraries(std::string_view names, const std::string& place);

    /// The model's index for the material that a `usemtl` statement names. An unknown one is white.
    [[nodiscard]] std::uint32_t use(std::string_view name, const std::string& place);

    /// For each of the model's materials, from a file's `vt` to the mesh's UV.
    [[nodiscard]] std::span<const glm::mat3x2> uv_transforms() const { return uv_transforms_; }

    /// Completes the materials that were used.
    void load_textures() { bind_textures(maps_, model_, context_); }

private:
    void add_library(const Key& key, const std::string& place);

    Model& model_;
    LoadContext& context_;
    std::set<std::string, std::less<>> statements_;
    std::set<Key> libraries_;
    bool misses_library_ = false;
    /// The statements and the library of each material. Only those that faces use are parsed.
    StringMap<std::pair<std::string, const Key*>> sources_;
    /// Of those whose names may end in a comment, by what comes before it.
    StringMap<std::string> full_names_;
    StringMap<std::uint32_t> indices_;
    /// For each of the model's materials.
    std::vector<Maps> maps_;
    std::vector<glm::mat3x2> uv_transforms_;
};

} // namespace cubist::obj
