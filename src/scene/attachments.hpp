#pragma once

#include "scene/instance_table.hpp"

#include <map>
#include <ranges>
#include <set>
#include <string>
#include <vector>

namespace cubist {

/// A bone or a locator of that name, as a locator. A bone wins, unless only its letter case
/// matches. An empty name is the model's origin, and an unknown one throws a `Failure`.
[[nodiscard]] Locator mount_named(const Skeleton& skeleton, std::string_view name);

[[nodiscard]] Placement place_mount(const Member& member, const Locator& mount);

/// Which instances follow which others' bones.
class Attachments {
public:
    /// Throws a `Failure` if the child would come to follow itself.
    void attach(const InstanceTable& table, Instance child, Instance parent, Locator mount);

    /// The child keeps its place in the world.
    void detach(const InstanceTable& table, Instance child);

    /// Detaches it and its children, before it is removed.
    void release(const InstanceTable& table, Instance instance);

    /// Finds its children's mounts again after a reload. One that is gone becomes its origin.
    void rebind(Instance parent, const Skeleton& skeleton);

    [[nodiscard]] Instance parent_of(Instance child) const;

    void place(const InstanceTable& table, Instance child) const;

    /// Moves all that hangs from it, as a jump.
    void teleport_followers(const InstanceTable& table, Instance leader) const;

    /// Moves every child to its parent's bone, parents first.
    void place_all(const InstanceTable& table);

private:
    struct Link {
        Instance parent;
        Locator mount;
    };

    /// The pairs of `families_` that start with that parent.
    [[nodiscard]] auto families_of(Instance parent) const {
        return std::ranges::subrange(families_.lower_bound({parent, {}}),
                                     families_.upper_bound({parent, {UINT32_MAX, UINT32_MAX}}));
    }

    /// Appends the descendants of those in the list, parents first.
    void add_descendants(std::vector<Instance>& instances) const;

    std::map<Instance, Link> links_;
    /// Parent and child.
    std::set<std::pair<Instance, Instance>> families_;
    std::vector<Instance> order_;
    bool order_is_stale_ = false;
};

} // namespace cubist
