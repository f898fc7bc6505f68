#include "formats/gltf/draco.hpp"

#ifdef CUBIST_WITH_DRACO

#include "base/failure.hpp"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

#include <array>
#include <cstring>
#include <type_traits>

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

/// Reads ahead of Draco. What is not there reads as 0, and Draco then refuses it.
class Scout {
public:
    explicit Scout(const draco::DecoderBuffer& buffer) : buffer_(buffer) {}

    [[nodiscard]] std::size_t remaining() const {
        return static_cast<std::size_t>(buffer_.remaining_size());
    }

    template <class Number>
    std::size_t fixed() {
        Number number = 0;
        return buffer_.Decode(&number) ? number : 0;
    }

    std::size_t varint() {
        std::uint32_t number = 0;
        return draco::DecodeVarint(&number, &buffer_) ? number : 0;
    }

    void skip(std::size_t size) {
        buffer_.Advance(static_cast<std::int64_t>(std::min(size, remaining())));
    }

private:
    draco::DecoderBuffer buffer_;
};

/// Named values and, each after its name, more such blocks.
void skip_metadata_block(Scout& scout) {
    for (std::size_t blocks = 1; blocks > 0 && scout.remaining() > 0;) {
        for (std::size_t entries = scout.varint(); entries > 0 && scout.remaining() > 0;
             --entries) {
            scout.skip(scout.fixed<std::uint8_t>());
            scout.skip(scout.varint());
        }
        blocks += scout.varint();
        if (--blocks > 0) {
            scout.skip(scout.fixed<std::uint8_t>());
        }
    }
}

/// glTF has no use for metadata, and Draco allocates by its counts. `buffer` is just past the
/// header.
Bytes without_metadata(std::string_view bytes, const draco::DecoderBuffer& buffer) {
    Scout scout(buffer);
    Bytes header(bytes.substr(0, bytes.size() - scout.remaining()));
    header.back() = static_cast<char>(header.back() & ~(METADATA_FLAG_MASK >> 8));
    for (std::size_t attributes = scout.varint(); attributes > 0 && scout.remaining() > 0;
         --attributes) {
        scout.varint();
        skip_metadata_block(scout);
    }
    skip_metadata_block(scout);
    return header.append(bytes.substr(bytes.size() - scout.remaining()));
}

/// Counts the faces, and later the attributes, just before `Decoder` allocates them.
template <class Decoder>
class BoundedDecoder final : public Decoder {
public:
    explicit BoundedDecoder(Budget& budget) : budget_(budget) {}

private:
    bool DecodeConnectivity() override {
        constexpr bool is_sequential = std::is_same_v<Decoder, draco::MeshSequentialDecoder>;
        const std::uint16_t version = this->bitstream_version();
        const bool is_old = version < DRACO_BITSTREAM_VERSION(2, 2);
        const bool has_varints = is_sequential ? !is_old : version >= DRACO_BITSTREAM_VERSION(2, 0);
        Scout scout(*this->buffer());
        const auto count = [&] {
            return has_varints ? scout.varint() : scout.fixed<std::uint32_t>();
        };
        if (!is_sequential) {
            // Before the faces come the vertices, and before those an old stream's split ones.
            count();
            if (is_old) {
                count();
            }
        }
        const std::size_t faces = count();
        // The faces, their neighbours, and the seams of each attribute that has its own.
        const std::size_t tables = 2 + (is_sequential ? 0 : scout.fixed<std::uint8_t>());
        budget_.inflate(faces * tables * sizeof(draco::Mesh::Face));
        return Decoder::DecodeConnectivity();
    }

    bool DecodeAllAttributes() override {
        const draco::Mesh& mesh = *this->mesh();
        for (int i = 0; i < mesh.num_attributes(); ++i) {
            const std::size_t numbers =
                std::size_t{mesh.num_points()} * mesh.attribute(i)->num_components();
            const std::size_t width =
                std::max(draco::DataTypeLength(mesh.attribute(i)->data_type()), 4);
            budget_.inflate(numbers * width + sizeof(draco::PointAttribute));
        }
        return Decoder::DecodeAllAttributes();
    }

    Budget& budget_;
};

draco::Status decode_mesh(std::string_view bytes, Budget& budget, draco::Mesh& mesh) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::DracoHeader header{};
    if (draco::Status status = draco::PointCloudDecoder::DecodeHeader(&buffer, &header);
        !status.ok()) {
        return status;
    }
    Bytes stripped;
    if ((header.flags & METADATA_FLAG_MASK) != 0) {
        bytes = stripped = without_metadata(bytes, buffer);
    }
    buffer.Init(bytes.data(), bytes.size());
    const draco::DecoderOptions options;
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        return BoundedDecoder<draco::MeshSequentialDecoder>(budget).Decode(options, &buffer, &mesh);
    }
    return BoundedDecoder<draco::MeshEdgebreakerDecoder>(budget).Decode(options, &buffer, &mesh);
}

} // namespace

const bool decodes_draco = true;

DracoMesh decode_draco(std::string_view bytes, const Extension& packed, Budget& budget) {
    draco::Mesh mesh;
    if (const draco::Status status = decode_mesh(bytes, budget, mesh); !status.ok()) {
        packed.fail("the Draco data is damaged: " + status.error_msg_string());
    }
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

DracoMesh decode_draco(std::string_view, const Extension& packed, Budget&) {
    packed.fail("cubist was built without Draco");
}

} // namespace cubist::gltf

#endif
