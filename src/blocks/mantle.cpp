#include "base/failure.hpp"
#include "blocks/geometry.hpp"
#include "loading/counted_json.hpp"

#include <fmt/format.h>

#include <bitset>
#include <map>

namespace cubist::blocks {
namespace {

/// Reads a model's `connection`, and then gives its faces their forms.
class Connector {
public:
    Connector(const LoaderJob& job, Json json) : job_(job) {
        if (json["textures"].members().size() == 0) {
            json["textures"].fail("expected at least one texture to connect");
        }
        std::map<const ConnectionType*, std::shared_ptr<const FormTable>> tables;
        for (const Json entry : counted_list(job.context, json["textures"], 8)) {
            const ConnectionType* type = find_connection_type(job.extensions, entry.string());
            if (type == nullptr) {
                entry.fail(fmt::format("unknown connection type \"{}\"", entry.string()));
            }
            auto& table = tables[type];
            if (!table) {
                or_throw(job.context.spend(512));
                table = std::make_shared<FormTable>(*type);
            }
            listed_[java::read_member_name(entry)].table = table;
        }
        const std::string_view predicate = json["predicate"].string("block");
        predicate_ = find_connection_predicate(job.extensions, predicate);
        if (predicate_ == nullptr) {
            json["predicate"].fail(fmt::format("unknown connection predicate \"{}\"", predicate));
        }
        for (const Json side : counted_list(job.context, json["sides"].items(), 1)) {
            sides_.set(index_of(java::read_side(side)));
        }
        if (!json["sides"]) {
            sides_.set();
        }
    }

    /// For the face that was added last.
    void connect(const java::Face& face) {
        const auto listed = find_listed(face.texture);
        if (listed == listed_.end()) {
            return;
        }
        auto& [table, forms] = listed->second;
        if (forms.empty()) {
            forms = load_forms(listed->first, *table);
        }
        or_throw(job_.context.spend(16 + 2 * forms.size()));
        Connection connection{.face = job_.shape.faces.size() - 1,
                              .steps = steps_of(face),
                              .table = table,
                              .predicate = predicate_};
        const java::Paint plain = job_.shape.paints[job_.shape.faces.back().paint];
        for (java::Paint form : forms) {
            form.shade = plain.shade;
            form.light = plain.light;
            connection.paints.push_back(job_.baker.add_paint(form));
        }
        job_.shape.connections.push_back(std::move(connection));
    }

private:
    struct Listed {
        std::shared_ptr<const FormTable> table;
        /// Loaded for the first face that needs them.
        std::vector<java::Paint> forms;
    };
    using ListedMap = std::map<std::string_view, Listed>;

    /// The first listed variable on the way from a face to its sprite.
    ListedMap::iterator find_listed(std::string_view variable) {
        if (!job_.model.texture(job_.context, variable)) {
            return listed_.end();
        }
        while (!listed_.contains(variable)) {
            const std::string_view value = job_.model.variable(variable)->variable->value;
            if (!value.starts_with('#')) {
                return listed_.end();
            }
            variable = value.substr(1);
        }
        return listed_.find(variable);
    }

    [[nodiscard]] std::vector<java::Paint> load_forms(std::string_view name,
                                                      const FormTable& table) const {
        const java::TextureBinding base = *job_.model.texture(job_.context, name);
        std::vector<java::Paint> forms;
        for (const std::string& suffix : table.suffixes) {
            const std::string variable =
                suffix.empty() ? std::string(name) : fmt::format("{}_{}", name, suffix);
            if (job_.model.texture(job_.context, variable)) {
                forms.push_back(job_.baker.paint_of(variable));
            } else {
                const Key sprite = fmt::format("{}/{}", base.variable->value, suffix);
                forms.push_back(java::paint_with(
                    java::load_sprite(job_.context, sprite, [&base] { return base.origin(); }),
                    base.variable->force_translucent));
            }
        }
        return forms;
    }

    /// The directions follow the picture: mirrored with the UVs, then turned with the face.
    [[nodiscard]] std::array<glm::ivec3, 4> steps_of(const java::Face& face) const {
        const std::array<bool, 2> mirrored{face.uv.y > face.uv.w, face.uv.x > face.uv.z};
        std::array<glm::ivec3, 4> steps{};
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const std::size_t shown = index + (mirrored[index % 2] ? 2 : 0) + face.quarter_turns;
            const glm::ivec3 step = axes_of(face.side).along(texture_directions[shown % 4]);
            steps[index] = sides_[index_of(nearest_side(step))] ? step : glm::ivec3(0);
        }
        return steps;
    }

    const LoaderJob& job_;
    ListedMap listed_;
    const ConnectionPredicate* predicate_ = nullptr;
    std::bitset<6> sides_;
};

void bake_colored_elements(const LoaderJob& job, FunctionRef<void(const java::Face&)> after_face) {
    if (!job.owner.elements) {
        return;
    }
    or_throw(job.context.spend(32 * job.owner.elements->size()));
    std::size_t index = 0;
    for (const java::Element& element : *job.owner.elements) {
        const Json colors = job.json["colors"].items().at(index++).members();
        const Rgba color = colors["color"] ? java::read_color(colors["color"]) : Rgba(255);
        const Affine placement = element.placement();
        for (java::Face face : element.faces) {
            face.color = java::multiply(face.color, color);
            face.light = std::max(face.light, java::read_light_level(colors["luminosity"]));
            if (java::BakedFace* baked = job.baker.add_face(element, placement, face)) {
                if (colors["uvlock"]) {
                    baked->uv_lock = colors["uvlock"].boolean();
                }
                after_face(face);
            }
        }
        java::check_face_count(job.shape.faces.size(), job.context.limits());
    }
}

} // namespace

void bake_colored_block(const LoaderJob& job) {
    bake_colored_elements(job, [](const java::Face& /*face*/) {});
}

void bake_connected(const LoaderJob& job) {
    Connector connector(job, job.json["connection"].members());
    bake_colored_elements(job, [&connector](const java::Face& face) { connector.connect(face); });
}

} // namespace cubist::blocks
