#include "blocks/loaders.hpp"

#include "base/failure.hpp"
#include "blocks/block_state_file.hpp"
#include "blocks/geometry.hpp"
#include "blocks/item_resolver.hpp"
#include "blocks/tints.hpp"
#include "formats/java/mesh_assembler.hpp"

#include <fmt/format.h>

#include <set>

namespace cubist::blocks {
namespace {

/// Gathers the models that one request shows.
class Assembly {
public:
    Assembly(LoadContext& context, const Extensions& extensions)
        : context_(context), extensions_(extensions), checks_(context.options() == ModelOptions()) {
    }

    /// The first model gives the display transforms.
    Shape bake_shown(const java::UnbakedModel& model, Purpose purpose = Purpose::show) {
        Shape shape = bake(context_, model, extensions_, purpose);
        if (!display_) {
            display_ = shape.display.value_or(model.display);
        }
        return shape;
    }

    Shape bake_shown(const java::ModelReference& reference) {
        seen_.insert(reference.file);
        return bake_shown(*java::load_unbaked(context_, reference));
    }

    void add(Shape shape, const BlockState& subject, FunctionRef<Rgba(int index)> usual_tint) {
        shape.connect(context_.options().neighbors);
        shape.tint([&](int index) {
            or_throw(context_.spend(16));
            const Rgba usual = usual_tint(index);
            return extensions_.tint ? extensions_.tint({subject, index, glm::ivec3(0), usual})
                                    : usual;
        });
        whole_.append(std::move(shape), context_.limits());
    }

    /// Reports what is wrong with a model that is named but has not been shown. It comes last, and
    /// stops before it would use up the load's steps or pixels.
    void check(const java::ModelReference& reference) {
        if (!checks_ || !seen_.insert(reference.file).second) {
            return;
        }
        if (context_.is_running_short()) {
            context_.warn({}, "it names more models than one load checks");
            checks_ = false;
            return;
        }
        Result<void> checked = guarded([&] {
            or_throw(context_.spend(256));
            std::ignore = bake(context_, *java::load_unbaked(context_, reference), extensions_,
                               Purpose::check);
        });
        if (!checked) {
            context_.report(std::move(checked.error()));
        }
    }

    [[nodiscard]] Model finish() const {
        return java::to_model(whole_, display_.value_or(Display{.pivot = glm::vec3(0.5F)}),
                              context_.limits());
    }

private:
    LoadContext& context_;
    const Extensions& extensions_;
    bool checks_;
    Shape whole_;
    std::optional<Display> display_;
    std::set<Key> seen_;
};

const java::ModelReference* model_named_by(const ItemNode& node) {
    if (const auto* model = std::get_if<ModelNode>(&node.content)) {
        return &model->model;
    }
    const auto* special = std::get_if<SpecialNode>(&node.content);
    return special != nullptr ? &special->base : nullptr;
}

void check_item(Assembly& assembly, const ItemNode& root) {
    std::vector<const ItemNode*> pending{&root};
    while (!pending.empty()) {
        const ItemNode& node = *pending.back();
        pending.pop_back();
        if (const java::ModelReference* reference = model_named_by(node)) {
            assembly.check(*reference);
        }
        std::ranges::copy(node.children(), std::back_inserter(pending));
    }
}

void show_item_node(LoadContext& context, Assembly& assembly, const ShownNode& shown,
                    const BlockState& item) {
    const ItemNode& node = *shown.node;
    const auto warn = [&](std::string message) {
        context.report(node.origin.diagnostic(Severity::warning, std::move(message)));
    };
    Shape shape;
    std::span<const ItemTint> tints;
    if (const auto* model = std::get_if<ModelNode>(&node.content)) {
        shape = assembly.bake_shown(model->model);
        tints = model->tints;
    } else if (const auto* special = std::get_if<SpecialNode>(&node.content)) {
        warn(fmt::format(
            "the special model \"{}\" is drawn by the game's code; no pack has its shape",
            special->type));
        assembly.bake_shown(special->base);
    } else if (!std::holds_alternative<SelectedItemNode>(node.content)) {
        warn("nothing matches this stack, and there is no fallback");
        shape = assembly.bake_shown(*java::missing_model(context));
    }
    shape.transform(shown.transformation);
    assembly.add(std::move(shape), item, [&](int index) {
        return std::cmp_less(index, tints.size()) ? item_tint(tints[index], item.properties)
                                                  : Rgba(255);
    });
}

/// The item that a bundle holds up, at rest.
void show_selected_item(LoadContext& context, Assembly& assembly, const Key& id,
                        const Affine& transformation) {
    // A bundle holds one up. This keeps a file from asking for that thousands of times.
    or_throw(context.spend(context.limits().load_steps / 64));
    const ItemNodePtr root = load_item_definition(context, java::definition_file(id));
    for (const ShownNode& shown : resolve_item(*root, {})) {
        show_item_node(context, assembly, {shown.node, transformation * shown.transformation},
                       {id});
    }
}

} // namespace

Model load_model(LoadContext& context, const Extensions& extensions) {
    const java::UnbakedModel own = java::read_unbaked(context);
    const ModelOptions& options = context.options();
    Assembly assembly(context, extensions);
    const java::Override* chosen =
        options.item.empty() ? nullptr : find_override(own, options.item);
    const java::UnbakedPtr other =
        chosen != nullptr ? java::load_unbaked(context, chosen->model) : nullptr;
    const java::UnbakedModel& model = other ? *other : own;

    const BlockState subject{{context.key().name_space(), context.key().stem()},
                             options.item.empty() ? options.state : options.item};
    assembly.add(assembly.bake_shown(model, other ? Purpose::show : Purpose::show_by_itself),
                 subject, [&](int index) {
                     if (!model.is_generated()) {
                         return usual_block_tint(context, subject);
                     }
                     return index == 0 ? usual_layer_tint(context, subject.block) : Rgba(255);
                 });
    for (const java::Override& entry : own.overrides) {
        assembly.check(entry.model);
    }
    return assembly.finish();
}

Model load_block_state(LoadContext& context, const Extensions& extensions) {
    const BlockStateFile file = read_block_state_file(context);
    const BlockState state{java::id_of(context.key()), context.options().state};
    Assembly assembly(context, extensions);
    for (const StateCase* entry : file.select(state.properties)) {
        const Variant& variant = entry->choices.front();
        Shape shape = assembly.bake_shown(variant.model);
        shape.turn(variant.quarter_turns, variant.uv_lock);
        assembly.add(std::move(shape), state,
                     [&](int /*index*/) { return usual_block_tint(context, state); });
    }
    for (const auto* cases : {&file.variants, &file.multipart}) {
        for (const StateCase& entry : *cases) {
            for (const Variant& variant : entry.choices) {
                assembly.check(variant.model);
            }
        }
    }
    return assembly.finish();
}

Model load_item(LoadContext& context, const Extensions& extensions) {
    const ItemNode root = read_item_definition(context);
    const BlockState item{java::id_of(context.key()), context.options().item};
    Assembly assembly(context, extensions);
    const auto selected = item.properties.find("bundle/selected_item");
    for (const ShownNode& entry : resolve_item(root, item.properties)) {
        if (std::holds_alternative<SelectedItemNode>(entry.node->content) &&
            selected != item.properties.end()) {
            show_selected_item(context, assembly, selected->second, entry.transformation);
        } else {
            show_item_node(context, assembly, entry, item);
        }
    }
    check_item(assembly, root);
    return assembly.finish();
}

} // namespace cubist::blocks
