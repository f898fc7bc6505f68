#include "model/names.hpp"
#include "scene/scene_state.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist {
namespace {

Playback& playback_on(const Member& member, int layer) {
    Playback* playback = member.animator().layers().current(layer);
    if (playback == nullptr) {
        fail(fmt::format("layer {} plays nothing", layer));
    }
    return *playback;
}

void start(const Member& member, const Playable& what, const PlayOptions& options) {
    require_finite({options.fade, options.fade_out, options.weight, options.speed, options.start},
                   "a play option");
    for (const std::string& root : options.mask) {
        bone_named(member.model().skeleton, root);
    }
    member.animator().layers().play(member.bound(), what, options);
    member.state().jumped = member.state().jumped || (options.fade <= 0 && options.layer == 0);
}

template <class Value>
void set_or_erase(Changes<Value>& changes, std::size_t index, std::optional<Value> value) {
    if (value) {
        changes.by_index.insert_or_assign(index, std::move(*value));
    } else {
        changes.by_index.erase(index);
    }
}

/// A change can be taken back while it waits for its part to return.
template <class Value>
void set_or_erase(Changes<Value>& changes, std::string_view name, std::optional<Value> value,
                  FunctionRef<std::size_t()> find_index) {
    if (value || changes.waiting.erase(std::string(name)) == 0) {
        set_or_erase(changes, find_index(), std::move(value));
    }
}

std::size_t morph_named(const Model& model, std::string_view name) {
    const auto found = std::ranges::find(model.morphs, name, &Morph::name);
    if (found == model.morphs.end()) {
        fail(fmt::format(R"(no morph is named "{}")", name));
    }
    return found - model.morphs.begin();
}

/// Without its scope a name would be stored where no expression reads it.
std::string scoped_name(std::string_view name) {
    std::string canonical = molang::canonical_name(name);
    if (!canonical.starts_with("query.") && !canonical.starts_with("variable.") &&
        !canonical.starts_with("context.")) {
        fail(fmt::format(R"("{}" must begin with "query.", "variable." or "context.")", name));
    }
    return canonical;
}

} // namespace

Result<void> Scene::State::play(Instance instance, FunctionRef<Playable(const Member&)> find,
                                const PlayOptions& options) {
    const auto is_playing = [&](const Member& member) {
        const Playback* current = member.animator().layers().current(options.layer);
        return current != nullptr && current->is_playing(find(member));
    };
    if (!options.restart && with(instance, is_playing).value_or(false)) {
        return {};
    }
    return change(instance, [&](const Member& member) { start(member, find(member), options); });
}

Result<void> Scene::play(Instance instance, std::string_view name, const PlayOptions& options) {
    const auto find = [name](const Member& member) {
        Playable what = member.bound().find(name);
        if (std::holds_alternative<std::monostate>(what)) {
            fail(fmt::format(R"(no clip or controller is named "{}")", name));
        }
        return what;
    };
    return state_->play(instance, find, options);
}

Result<void> Scene::play(Instance instance, std::shared_ptr<const Clip> clip,
                         const PlayOptions& options) {
    return state_->play(
        instance, [&](const Member&) { return Playable(clip); }, options);
}

Result<void> Scene::play(Instance instance, std::shared_ptr<const Controller> controller,
                         const PlayOptions& options) {
    return state_->play(
        instance, [&](const Member&) { return Playable(controller); }, options);
}

Result<void> Scene::stop(Instance instance, int layer, float fade) {
    return state_->change(
        instance, [&](const Member& member) { start(member, {}, {.layer = layer, .fade = fade}); });
}

Result<void> Scene::set_paused(Instance instance, bool paused, int layer) {
    return state_->with(instance,
                        [&](const Member& member) { playback_on(member, layer).paused = paused; });
}

Result<void> Scene::seek(Instance instance, double seconds, int layer) {
    return state_->change(instance, [&](const Member& member) {
        require_finite({seconds}, "the time");
        Playback& playback = playback_on(member, layer);
        if (!playback.clip) {
            fail("a controller cannot be sought");
        }
        playback.seek(seconds);
        member.state().jumped = true;
    });
}

Result<void> Scene::set_speed(Instance instance, float speed, int layer) {
    return state_->with(instance, [&](const Member& member) {
        require_finite({speed}, "the speed");
        playback_on(member, layer).speed = speed;
    });
}

Result<void> Scene::set_weight(Instance instance, float weight, int layer) {
    return state_->change(instance, [&](const Member& member) {
        require_finite({weight}, "the weight");
        playback_on(member, layer).weight = weight;
    });
}

std::optional<PlaybackStatus> Scene::playback(Instance instance, int layer) const {
    const std::optional<Member> member = state_->table.find(instance);
    const Playback* playback = member ? member->animator().layers().current(layer) : nullptr;
    return playback != nullptr ? std::optional(playback->status()) : std::nullopt;
}

Result<void> Scene::set_update_interval(Instance instance, float seconds) {
    return state_->with(instance, [&](const Member& member) {
        require_finite({seconds}, "the interval");
        InstanceState& state = member.state();
        if (std::exchange(state.update_interval, seconds) != seconds) {
            // Out of step with its neighbours, so that a crowd's updates spread over the frames.
            constexpr std::uint32_t phases = 16;
            state.since_update = seconds * static_cast<float>(member.index % phases) / phases;
        }
    });
}

Result<void> Scene::set_variable(Instance instance, std::string_view name,
                                 std::optional<float> value) {
    return state_->with(instance, [&](const Member& member) {
        require_finite({value.value_or(0)}, "the value");
        member.animator().set_variable(member.bound().symbols.slot(scoped_name(name)),
                                       value.value_or(molang::unset));
    });
}

Result<float> Scene::variable(Instance instance, std::string_view name) const {
    return state_->with(instance, [name](const Member& member) {
        const std::optional<molang::Slot> slot = member.bound().symbols.find(name);
        return slot ? member.animator().variable(*slot) : 0;
    });
}

Result<void> Scene::define_query(std::string_view name, QueryFunction answer) {
    return guarded([&] {
        state_->queries[scoped_name(name)] = std::move(answer);
        for (const std::unique_ptr<Group>& group : state_->table.groups()) {
            group->queries.clear();
        }
    });
}

Result<void> Scene::override_bone(Instance instance, std::string_view bone,
                                  const std::optional<BoneOverride>& change) {
    return state_->change(instance, [&](const Member& member) {
        std::optional<BoneOverride> checked = change;
        if (checked) {
            require_finite(Transform{checked->position, checked->rotation, checked->scale});
            checked->rotation = glm::normalize(checked->rotation);
        }
        set_or_erase(member.animator().customization().bones, bone, checked,
                     [&]() -> std::size_t { return bone_named(member.model().skeleton, bone); });
    });
}

Result<void> Scene::set_bone_visible(Instance instance, std::string_view bone,
                                     std::optional<bool> visible) {
    return state_->change(instance, [&](const Member& member) {
        set_or_erase(member.animator().customization().visibility, bone, visible,
                     [&]() -> std::size_t { return bone_named(member.model().skeleton, bone); });
    });
}

Result<void> Scene::set_morph(Instance instance, std::string_view morph,
                              std::optional<float> weight) {
    return state_->change(instance, [&](const Member& member) {
        require_finite({weight.value_or(0)}, "the weight");
        set_or_erase(member.animator().customization().morph_weights, morph, weight,
                     [&] { return morph_named(member.model(), morph); });
    });
}

Result<void> Scene::set_texture(Instance instance, TextureIndex index,
                                std::optional<Texture> texture) {
    return state_->change(instance, [&](const Member& member) {
        const Model& model = member.model();
        if (index >= model.textures.size()) {
            fail(fmt::format("there is no texture {}; the model has {}", index,
                             model.textures.size()));
        }
        if (texture) {
            or_throw(validate(*texture));
            texture->sampler = model.textures[index].sampler;
            texture->color_space = model.textures[index].color_space;
            // With the atlas's own copy, a backend finds the sprite without comparing pixels.
            if (const Sprite* sprite = state_->atlas->add(*texture)) {
                texture->image = sprite->texture.image;
            }
        }
        Customization& changes = member.animator().customization();
        set_or_erase(changes.textures, index, std::move(texture));
        member.animator().appearance()->retexture(model, changes);
    });
}

} // namespace cubist
