#include "formats/gltf/meshopt.hpp"

#ifdef CUBIST_WITH_MESHOPT
#include <meshoptimizer.h>
#endif

namespace cubist::gltf {
namespace {

/// The decoders assert these.
bool is_decodable(const MeshoptView& view) {
    if (view.mode != "ATTRIBUTES") {
        const bool has_whole_triangles = view.mode == "TRIANGLES" && view.count % 3 == 0;
        return (has_whole_triangles || view.mode == "INDICES") && view.filter == "NONE" &&
               (view.stride == 2 || view.stride == 4);
    }
    if (view.filter == "OCTAHEDRAL") {
        return view.stride == 4 || view.stride == 8;
    }
    if (view.filter == "QUATERNION") {
        return view.stride == 8;
    }
    return (view.filter == "NONE" || view.filter == "EXPONENTIAL") && view.stride > 0 &&
           view.stride <= 256 && view.stride % 4 == 0;
}

} // namespace

std::optional<MeshoptView> MeshoptView::of(const BufferView& view, const Place& place) {
    const Extension packed(view.extensions, meshopt_extension, place);
    if (!packed || !decodes_meshopt) {
        return std::nullopt;
    }
    MeshoptView layout{.place = place};
    layout.source.buffer = packed["buffer"].whole();
    layout.source.offset = packed["byteOffset"].whole(0);
    layout.source.size = packed["byteLength"].whole();
    layout.count = packed["count"].whole();
    layout.stride = packed["byteStride"].whole();
    layout.mode = packed["mode"].text({});
    layout.filter = packed["filter"].text("NONE");
    if (!is_decodable(layout)) {
        packed.fail("the mode, filter, byteStride and count do not go together");
    }
    return layout;
}

#ifdef CUBIST_WITH_MESHOPT

const bool decodes_meshopt = true;

void MeshoptView::decode(std::string_view bytes, char* target) const {
    auto* decoder = &meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") {
        decoder = &meshopt_decodeIndexBuffer;
    } else if (mode == "INDICES") {
        decoder = &meshopt_decodeIndexSequence;
    }
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    if (decoder(target, count, stride, data, bytes.size()) != 0) {
        place.fail({}, "the meshopt data is damaged");
    }
    if (filter == "OCTAHEDRAL") {
        meshopt_decodeFilterOct(target, count, stride);
    } else if (filter == "QUATERNION") {
        meshopt_decodeFilterQuat(target, count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(target, count, stride);
    }
}

#else

const bool decodes_meshopt = false;

void MeshoptView::decode(std::string_view, char*) const {
    place.fail({}, "cubist was built without meshopt");
}

#endif

} // namespace cubist::gltf
