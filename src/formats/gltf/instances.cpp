#include "formats/gltf/instances.hpp"

#include "formats/gltf/nodes.hpp"

namespace cubist::gltf {

Instances::Instances(const Document& document, const Buffers& buffers, std::size_t node) {
    const Place place{"nodes", node};
    const Extension attributes =
        Extension(document.nodes[node].extensions, "EXT_mesh_gpu_instancing", place)["attributes"];
    const auto read = [&](std::string_view name, int components) -> Accessor {
        const Extension index = attributes[name];
        if (!index) {
            return {};
        }
        const StoredAccessor values(document, buffers, index.whole(), components, place,
                                    index.path());
        if (count_.value_or(values.size()) != values.size()) {
            index.fail("the attributes differ in length");
        }
        count_ = values.size();
        return values.read();
    };
    translations_ = read("TRANSLATION", 3);
    rotations_ = read("ROTATION", 4);
    scales_ = read("SCALE", 3);
}

std::optional<Affine> Instances::at(std::size_t index) const {
    if (!count_) {
        return std::nullopt;
    }
    return Affine::compose(translations_.at<3>(index), rotation_of(rotations_.at<4>(index)),
                           scales_.empty() ? glm::vec3(1) : scales_.at<3>(index));
}

} // namespace cubist::gltf
