#include "formats/gltf/draco.hpp"

#ifdef CUBIST_WITH_DRACO

#include <draco/compression/decode.h>

#include <array>
#include <cstring>

namespace cubist::gltf {
namespace {

/// 0 for a type that glTF does not have.
int component_type_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8:
        return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16:
        return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16:
        return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_UINT32:
        return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32:
        return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default:
        return 0;
    }
}

DracoMesh::Stream indices_of(const draco::Mesh& mesh) {
    constexpr std::size_t face_size = 3 * sizeof(std::uint32_t);
    DracoMesh::Stream stream{{.component_type = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                              .components = 1,
                              .count = std::size_t{3} * mesh.num_faces()},
                             Bytes(face_size * mesh.num_faces(), '\0')};
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        const auto& [first, second, third] = mesh.face(face);
        const std::array corners{first.value(), second.value(), third.value()};
        std::memcpy(&stream.bytes[face_size * face.value()], corners.data(), face_size);
    }
    return stream;
}

DracoMesh::Stream values_of(const draco::PointAttribute& attribute, std::uint32_t points,
                            const Extension& packed) {
    const std::size_t size =
        std::size_t{attribute.num_components()} * draco::DataTypeLength(attribute.data_type());
    DracoMesh::Stream stream{{.component_type = component_type_of(attribute.data_type()),
                              .components = attribute.num_components(),
                              .count = points},
                             Bytes(size * points, '\0')};
    if (!attribute.is_mapping_identity() && attribute.indices_map_size() < points) {
        packed.fail("the Draco data is damaged");
    }
    for (draco::PointIndex point(0); point < points; ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(point);
        if (value.value() >= attribute.size()) {
            packed.fail("the Draco data is damaged");
        }
        std::memcpy(&stream.bytes[size * point.value()], attribute.GetAddress(value), size);
    }
    return stream;
}

} // namespace

const bool decodes_draco = true;

DracoMesh decode_draco(std::string_view bytes, const Extension& packed) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!result.ok()) {
        packed.fail("the Draco data is damaged: " + result.status().error_msg_string());
    }
    const draco::Mesh& mesh = *result.value();
    DracoMesh decoded{indices_of(mesh)};
    for (int i = 0; i < mesh.num_attributes(); ++i) {
        const draco::PointAttribute& attribute = *mesh.attribute(i);
        if (component_type_of(attribute.data_type()) != 0) {
            decoded.attributes[static_cast<int>(attribute.unique_id())] =
                values_of(attribute, mesh.num_points(), packed);
        }
    }
    return decoded;
}

} // namespace cubist::gltf

#else

namespace cubist::gltf {

const bool decodes_draco = false;

DracoMesh decode_draco(std::string_view, const Extension& packed) {
    packed.fail("cubist was built without Draco");
}

} // namespace cubist::gltf

#endif
