#include "blocks/geometry.hpp"

#include "base/failure.hpp"
#include "blocks/foreign_model.hpp"
#include "blocks/json_text.hpp"
#include "blocks/transformation.hpp"

#include <fmt/format.h>

#include <array>

namespace cubist::blocks {
namespace {

/// Children may inherit from composites, so a few small files could ask for billions.
constexpr std::size_t most_composite_children = 4096;

/// The nearest of a model and its parents that has the key.
const java::UnbakedModel* owner_of(const java::UnbakedModel& model, std::string_view key) {
    const java::UnbakedModel* step = &model;
    while (step != nullptr && !(step->mod_data && step->mod_data->json[key])) {
        step = step->parent.get();
    }
    return step;
}

void bake_with_host(const LoaderJob& job, const GeometryLoader& loader) {
    const auto texture = [&job](std::string_view variable) {
        return *job.baker.paint_of(variable.substr(variable.starts_with('#') ? 1 : 0)).texture;
    };
    const ModelPtr model = or_throw(freeze(
        or_throw(loader({job.context, json_text(job.json), texture})), job.context.limits()));
    job.shape = shape_of(*model, looks_of(*model), true);
}

class ShapeBaker {
public:
    ShapeBaker(LoadContext& context, const Extensions& extensions, Purpose purpose)
        : context_(context), extensions_(extensions), purpose_(purpose) {}

    Shape bake(const java::UnbakedModel& model) {
        or_throw(context_.spend(64));
        Shape shape;
        java::Baker baker(context_, model, shape);
        if (const java::UnbakedModel* owner = owner_of(model, "loader")) {
            run_loader({context_, extensions_, model, *owner, owner->mod_data->json, baker, shape});
        } else {
            add_own_shape(baker);
        }
        const bool may_be_template = purpose_ == Purpose::show_by_itself;
        if (!may_be_template) {
            baker.check_unseen_textures();
        }
        baker.report_unresolved(may_be_template ? Severity::warning : Severity::error);
        if (const java::UnbakedModel* owner = owner_of(model, "transform")) {
            shape.transform(read_transformation(owner->mod_data->json["transform"], glm::vec3(1)));
        }
        return shape;
    }

private:
    void add_own_shape(java::Baker& baker) const {
        if (purpose_ == Purpose::check) {
            baker.check_shape();
        } else {
            baker.add_shape();
        }
    }

    void run_loader(const LoaderJob& job) {
        const Json loader = job.json["loader"];
        const std::string_view id = java::read_name(loader.is_object() ? loader["id"] : loader);
        if (const auto host = extensions_.loaders.find(id); host != extensions_.loaders.end()) {
            bake_with_host(job, host->second);
            return;
        }
        const auto is_forges = [id](std::string_view name) {
            return id == fmt::format("forge:{}", name) || id == fmt::format("neoforge:{}", name);
        };
        if (id == "mantle:connected") {
            bake_connected(job);
        } else if (id == "mantle:colored_block") {
            bake_colored_block(job);
        } else if (is_forges("obj")) {
            bake_obj(job);
        } else if (is_forges("composite")) {
            bake_composite(job);
        } else if (is_forges("separate_transforms") || is_forges("separate-perspective")) {
            bake_base(job);
        } else if (!is_forges("empty")) {
            if (!is_forges("elements") && !loader["optional"].boolean(false)) {
                context_.report(loader.warning(fmt::format(
                    "unknown loader \"{}\": the model is shown as if it had none", id)));
            }
            add_own_shape(job.baker);
        }
    }

    void bake_composite(const LoaderJob& job) {
        if (job.json["children"].members().size() == 0) {
            job.json["children"].fail("expected at least one child");
        }
        bake_children(job, job.json["children"]);
    }

    /// The base model is what shows in every slot that has no model of its own.
    void bake_base(const LoaderJob& job) {
        java::KeptJson source = *job.owner.mod_data;
        source.json = job.json["base"];
        if (!source.json.is_object()) {
            source.json.fail("expected a model");
        }
        bake_children(job, std::array{source.json});
        job.shape.display = java::read_unbaked(context_, source).display;
    }

    template <class Children>
    void bake_children(const LoaderJob& job, const Children& children) {
        check_limit(++depth_, context_.limits().references, "composites inside each other",
                    "references");
        java::KeptJson source = *job.owner.mod_data;
        for (const Json child : children) {
            if (++children_ > most_composite_children) {
                child.fail(fmt::format("a model has at most {} children", most_composite_children));
            }
            if (job.visibility_of(java::read_member_name(child)).value_or(true)) {
                source.json = child;
                Shape part = bake(java::read_unbaked(context_, source));
                // Faces are copied and moved once for each composite around them.
                or_throw(context_.spend(2 * part.faces.size()));
                job.shape.append(std::move(part), context_.limits());
            }
        }
        --depth_;
    }

    LoadContext& context_;
    const Extensions& extensions_;
    Purpose purpose_;
    std::size_t depth_ = 0;
    std::size_t children_ = 0;
};

} // namespace

std::optional<bool> LoaderJob::visibility_of(std::string_view part) const {
    or_throw(context.spend(4 + model.ancestors));
    for (const java::UnbakedModel* step = &model; step != nullptr; step = step->parent.get()) {
        if (step->mod_data && step->mod_data->json["visibility"][part]) {
            return step->mod_data->json["visibility"][part].boolean();
        }
    }
    return std::nullopt;
}

Shape bake(LoadContext& context, const java::UnbakedModel& model, const Extensions& extensions,
           Purpose purpose) {
    return ShapeBaker(context, extensions, purpose).bake(model);
}

} // namespace cubist::blocks
