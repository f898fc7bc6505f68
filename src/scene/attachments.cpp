#include "scene/attachments.hpp"

#include "base/failure.hpp"

#include <algorithm>

namespace cubist {

Locator mount_named(const Skeleton& skeleton, std::string_view name) {
    if (name.empty()) {
        return {};
    }
    const std::optional<BoneIndex> bone = skeleton.find_bone(name);
    const auto locator = std::ranges::find(skeleton.locators, name, &Locator::name);
    if (locator != skeleton.locators.end() && (!bone || skeleton.bones[*bone].name != name)) {
        return *locator;
    }
    if (!bone) {
        fail("no bone or locator is named \"" + std::string(name) + "\"");
    }
    return {std::string(name), *bone};
}

Placement place_mount(const Member& member, const Locator& mount) {
    Affine matrix = mount.offset;
    if (mount.bone != no_bone) {
        matrix = member.group->palette(member.index)[mount.bone] * matrix;
    }
    if (!mount.inherits_scale) {
        matrix = Affine::compose(matrix.translation(), matrix.rotation());
    }
    return member.state().placement * matrix;
}

void Attachments::attach(const InstanceTable& table, Instance child, Instance parent,
                         Locator mount) {
    const Member member = table.at(child);
    for (Instance ancestor = parent; ancestor != Instance{}; ancestor = parent_of(ancestor)) {
        if (ancestor == child) {
            fail("an instance cannot follow itself, or one that follows it");
        }
    }
    // Made apart and then merged, so that a failed allocation changes nothing.
    decltype(links_) link{{child, {parent, std::move(mount)}}};
    decltype(families_) family{{parent, child}};
    detach(table, child);
    links_.merge(link);
    families_.merge(family);
    member.state().is_attached = true;
    order_is_stale_ = true;
}

void Attachments::detach(const InstanceTable& table, Instance child) {
    const Member member = table.at(child);
    if (const auto link = links_.extract(child)) {
        families_.erase({link.mapped().parent, child});
        member.state().is_attached = false;
        member.transform() = member.state().placement.transform();
        order_is_stale_ = true;
    }
}

void Attachments::release(const InstanceTable& table, Instance instance) {
    detach(table, instance);
    while (!families_of(instance).empty()) {
        detach(table, families_of(instance).front().second);
    }
}

void Attachments::rebind(Instance parent, const Skeleton& skeleton) {
    for (const auto& family : families_of(parent)) {
        Locator& mount = links_.at(family.second).mount;
        Result<Locator> found = guarded([&] { return mount_named(skeleton, mount.name); });
        mount = found ? std::move(*found) : Locator{std::move(mount.name)};
    }
}

Instance Attachments::parent_of(Instance child) const {
    const auto link = links_.find(child);
    return link == links_.end() ? Instance{} : link->second.parent;
}

void Attachments::place(const InstanceTable& table, Instance child) const {
    const Link& link = links_.at(child);
    const Member member = table.at(child);
    member.state().placement =
        place_mount(table.at(link.parent), link.mount) * member.transform().matrix();
}

void Attachments::add_descendants(std::vector<Instance>& instances) const {
    for (std::size_t next = 0; next < instances.size(); ++next) {
        for (const auto& family : families_of(instances[next])) {
            instances.push_back(family.second);
        }
    }
}

void Attachments::teleport_followers(const InstanceTable& table, Instance leader) const {
    if (families_of(leader).empty()) {
        return;
    }
    std::vector<Instance> train{leader};
    add_descendants(train);
    for (const Instance follower : std::span(train).subspan(1)) {
        place(table, follower);
        table.at(follower).state().jumped = true;
    }
}

void Attachments::place_all(const InstanceTable& table) {
    if (order_is_stale_) {
        order_.clear();
        for (const auto& [child, link] : links_) {
            if (!links_.contains(link.parent)) {
                order_.push_back(child);
            }
        }
        add_descendants(order_);
        order_is_stale_ = false;
    }
    for (const Instance child : order_) {
        place(table, child);
    }
}

} // namespace cubist
