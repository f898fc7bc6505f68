#include "formats/pmx/writer.hpp"

namespace cubist::test::mmd {
namespace {

class ByteWriter {
public:
    template <class... Values>
    void put(const Values&... values) {
        (bytes.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
    }

    void integer(int value, int width) {
        bytes.append(reinterpret_cast<const char*>(&value), width);
    }
    void byte(int value) { integer(value, 1); }
    void zeros(std::size_t count) { bytes.append(count, '\0'); }

    /// Junk follows the NUL, as in files that MMD writes.
    void field(std::string text, std::size_t size) {
        text.push_back('\0');
        text.resize(size, '\xFD');
        bytes += text;
    }

    template <class Item, class Write>
    void list(const std::vector<Item>& items, Write write) {
        put(static_cast<int>(items.size()));
        for (const Item& item : items) {
            write(item);
        }
    }

    Bytes bytes;
};

class PmxWriter : public ByteWriter {
public:
    explicit PmxWriter(const Pmx& pmx) : pmx_(pmx) {
        bytes = "PMX ";
        put(pmx.version);
        byte(8);
        byte(pmx.utf8 ? 1 : 0);
        byte(pmx.extra_uvs);
        bytes.append(6, static_cast<char>(pmx.index_width));
        names(u"model");
        names(u"comment");
        section(pmx.vertices);
        list(pmx.indices, [this](int vertex) { index(vertex); });
        list(pmx.textures, [this](const auto& path) { text(path); });
        section(pmx.materials);
        section(pmx.bones);
        section(pmx.morphs);
        display_frame();
        section(pmx.bodies);
        section(pmx.joints);
        if (pmx.version > 2) {
            list(pmx.soft_bodies, [this](const auto& name) { soft_body(name); });
        }
    }

private:
    template <class Item>
    void section(const std::vector<Item>& items) {
        list(items, [this](const Item& item) { write(item); });
    }

    void index(int value) { integer(value, pmx_.index_width); }

    void text(const std::u16string& text) {
        const int width = pmx_.utf8 ? 1 : 2;
        put(static_cast<int>(text.size()) * width);
        for (const char16_t letter : text) {
            integer(letter, width);
        }
    }

    void names(const std::u16string& local) {
        text(local);
        text(u"english");
    }

    void write(const Vertex& vertex) {
        put(vertex.position, glm::vec3(0, 0, -2), vertex.uv);
        for (int i = 0; i < pmx_.extra_uvs; ++i) {
            put(i == 0 ? vertex.extra_uv : glm::vec4(9));
        }
        byte(vertex.skin);
        const int bones = std::array{1, 2, 4, 2, 4}.at(vertex.skin);
        for (int slot = 0; slot < bones; ++slot) {
            index(vertex.bones[slot]);
        }
        if (bones == 2) {
            put(vertex.weights.x);
        } else if (bones == 4) {
            put(vertex.weights);
        }
        if (vertex.skin == 3) {
            put(vertex.sdef);
        }
        put(vertex.edge_scale);
    }

    void write(const Material& material) {
        names(u"skin");
        put(material.diffuse, glm::vec3(0.25F), 5.0F, glm::vec3(0.5F));
        byte(material.flags);
        put(glm::vec4(1, 0, 0, 1), 1.5F);
        index(material.texture);
        index(material.sphere);
        byte(material.sphere_mode);
        put(material.shared_toon);
        integer(material.toon, material.shared_toon ? 1 : pmx_.index_width);
        text(u"memo");
        put(material.index_count);
    }

    void write(const Bone& bone) {
        const auto has = [&bone](int flags) { return (bone.flags & flags) != 0; };
        names(bone.name);
        put(bone.position);
        index(bone.parent);
        put(bone.layer);
        integer(bone.flags, 2);
        zeros(has(0x1) ? pmx_.index_width : 12);
        if (has(0x300)) {
            index(bone.append_source);
            put(bone.append_ratio);
        }
        zeros((has(0x400) ? 12 : 0) + (has(0x800) ? 24 : 0) + (has(0x2000) ? 4 : 0));
        if (has(0x20)) {
            index(bone.ik_effector);
            put(bone.ik_iterations, 2.0F);
            section(bone.ik_links);
        }
    }

    void write(const IkLink& link) {
        index(link.bone);
        put(!link.limits.empty());
        for (const glm::vec3& limit : link.limits) {
            put(limit);
        }
    }

    void write(const Morph& morph) {
        names(morph.name);
        byte(4);
        byte(morph.kind);
        list(morph.offsets, [&](const Offset& offset) {
            index(offset.index);
            integer(offset.flag, morph.kind == 8 || morph.kind == 10 ? 1 : 0);
            for (const float value : offset.values) {
                put(value);
            }
        });
    }

    void display_frame() {
        put(1);
        names(u"Root");
        byte(1);
        put(1);
        byte(0);
        index(0);
    }

    void write(const Body& body) {
        names(u"body");
        index(body.bone);
        byte(3);
        integer(0xFFF7, 2);
        byte(body.shape);
        put(body.size, body.position, body.rotation, body.mass, 0.5F, 0.6F, 0.1F, 0.7F);
        byte(body.mode);
    }

    void write(const Joint& joint) {
        names(u"joint");
        byte(joint.kind);
        index(joint.body_a);
        index(joint.body_b);
        put(joint.vectors);
    }

    /// With one anchor and one pinned vertex.
    void soft_body(const std::u16string& name) {
        names(name);
        zeros(1 + pmx_.index_width + 4 + 4 * (5 + 12 + 6 + 4 + 3));
        put(1);
        zeros(2 * pmx_.index_width + 1);
        put(1);
        index(0);
    }

    const Pmx& pmx_;
};

} // namespace

Bytes Pmx::bytes() const { return PmxWriter(*this).bytes; }

Bytes Vmd::bytes() const {
    ByteWriter out;
    out.field("Vocaloid Motion Data 0002", 30);
    out.field("model", 20);
    out.list(bones, [&out](const BoneKey& key) {
        out.field(key.name, 15);
        out.put(key.frame, key.offset, key.rotation);
        for (const glm::ivec4& curve : key.curves) {
            out.put(curve | 0x0F630000); // Bytes 2 and 3 as the physics switch leaves them.
        }
    });
    out.list(morphs, [&out](const NumberKey& key) {
        out.field(key.name, 15);
        out.put(key.frame, key.value);
    });
    out.put(camera_keys);
    out.zeros(61 * camera_keys + 8);
    out.list(switches, [&out](const NumberKey& key) {
        out.put(key.frame, true, 1);
        out.field(key.name, 20);
        out.put(key.value != 0);
    });
    return out.bytes;
}

} // namespace cubist::test::mmd
