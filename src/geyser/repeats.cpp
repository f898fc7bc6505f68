#include "geyser/repeats.hpp"

#include "base/failure.hpp"
#include "geyser/figure.hpp"

namespace cubist::geyser {
namespace {

constexpr std::size_t free_uses = 4;

/// In steps. A model that fails shows as the missing model, which is small.
std::size_t cost_of(Inputs& inputs, const Key& model) {
    constexpr std::size_t steps_a_model = 256;
    constexpr std::size_t steps_a_box = 64;
    constexpr std::size_t pixels_a_step = 16;
    const Result<std::size_t> steps = guarded([&] {
        Reader reader(inputs.measured, model);
        NoteList unused;
        const Figure figure = item_figure(reader, {{Part{{model}}}}, unused);
        return steps_a_box * figure.boxes.size() + texture_pixels(reader, figure) / pixels_a_step;
    });
    return steps_a_model + steps.value_or(0);
}

} // namespace

void Repeats::check(Inputs& inputs) const {
    std::size_t steps = 0;
    for (const auto& [model, uses] : uses_) {
        if (uses > free_uses) {
            steps += (uses - free_uses) * cost_of(inputs, model);
            check_limit(steps, inputs.options.limits.load_steps, "steps for models that recur",
                        "load_steps");
        }
    }
}

} // namespace cubist::geyser
