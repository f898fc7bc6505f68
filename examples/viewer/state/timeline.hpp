#pragma once

#include "state/cast.hpp"

#include <optional>
#include <string>
#include <vector>

namespace viewer {

/// The names by which a model's clips and then its controllers are played. A clip without a name of
/// its own goes by its index.
[[nodiscard]] std::vector<std::string> playable_names(const cubist::Model& model);

/// What a cast plays. It goes by names and keeps its own times, so it outlasts the instances and
/// the model. In a crowd, each instance is at another point of the clip.
class Timeline {
public:
    struct Layer {
        std::string name;
        float weight = 1;
        bool additive = false;
        double time = 0;
    };

    explicit Timeline(const Cast& cast) : cast_(cast) {}

    /// The lowest first.
    [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }

    /// The lowest layer's. Null for a controller, or if nothing plays.
    [[nodiscard]] const cubist::Clip* clip() const { return clip_.get(); }
    [[nodiscard]] double time() const { return layers_.empty() ? 0 : layers_.front().time; }
    /// Of the clip, or for an endless one a span that holds the present time.
    [[nodiscard]] double length() const;
    /// The times at which the clip has keys, sorted.
    [[nodiscard]] const std::vector<float>& key_times() const { return key_times_; }

    /// Replaces the lowest layer, with a short fade unless it is paused.
    void play(Layer layer);
    /// Adds a layer on top, at half weight.
    void blend(std::string name);
    void remove(std::size_t layer);
    void set_weight(std::size_t layer, float weight);
    void set_additive(std::size_t layer, bool additive);

    /// Moves every layer.
    void seek(double seconds);

    [[nodiscard]] bool is_paused() const { return is_paused_; }
    /// Going on from the clip's end starts it again.
    void set_paused(bool paused);

    /// Nothing is each clip's own mode.
    [[nodiscard]] std::optional<cubist::LoopMode> loop() const { return loop_; }
    void set_loop(std::optional<cubist::LoopMode> loop);

    /// Starts every layer again at its time, for new instances or a new model.
    void replay();

    /// Notes the times that the last advance reached.
    void follow();

private:
    void start(std::size_t layer, float fade = 0);
    void take_clip();

    const Cast& cast_;
    std::vector<Layer> layers_;
    std::shared_ptr<const cubist::Clip> clip_;
    std::vector<float> key_times_;
    std::optional<cubist::LoopMode> loop_ = cubist::LoopMode::loop;
    bool is_paused_ = false;
};

} // namespace viewer
