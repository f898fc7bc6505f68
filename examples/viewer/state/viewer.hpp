#pragma once

#include "cli/arguments.hpp"
#include "state/orbit.hpp"
#include "state/settings.hpp"
#include "state/showcase.hpp"
#include "state/simulation.hpp"
#include "state/subject.hpp"

namespace viewer {

/// All that the viewer knows and does, without a window, panels or GL. It shows a subject, the
/// showcase or nothing. A call that fails leaves what is shown as it was.
class Viewer {
public:
    /// It starts empty. The backend must outlive it.
    explicit Viewer(const cubist::Backend& backend);
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    /// Shows what a command line asks for. A model that does not load is no failure here: it
    /// becomes `error`, and is watched.
    [[nodiscard]] cubist::Result<void> start(const cubist::cli::ViewerArguments& arguments);

    /// A model, a folder or a zip replaces what is open. A file of clips or an image is given to
    /// the subject.
    [[nodiscard]] cubist::Result<void> open(const std::filesystem::path& path);
    /// Keeps a pack, such as the game's jar, beneath this and all that is opened later.
    [[nodiscard]] cubist::Result<void> lay_beneath(const std::filesystem::path& path);
    /// Takes a short name, a format, `all` or `none`.
    [[nodiscard]] cubist::Result<void> show_sample(std::string_view name);
    /// A model of the packs that are open.
    void show(cubist::ModelRequest request);
    /// One of the bundled packs, if they are open, with its clip playing.
    void show(const Sample& sample);

    /// Moves time on. True if it has taken up a reload.
    bool update(double seconds);

    /// Moves time on in short steps, so that behaviour and physics arrive as if they had played.
    void run_for(double seconds);

    /// Fits what is shown into the picture at the next update.
    void frame() { needs_framing_ = true; }
    /// Width over height.
    void set_aspect(float aspect) { aspect_ = aspect; }
    [[nodiscard]] cubist::Camera camera() const { return orbit_.camera(aspect_); }
    /// What was last framed.
    [[nodiscard]] const cubist::Bounds& framed() const { return framed_; }

    /// Whether the next frame may differ from this one without any input.
    [[nodiscard]] bool is_moving() const;

    /// Those of what is shown, and then the packs', each once.
    [[nodiscard]] std::vector<cubist::Diagnostic> problems() const;
    /// The first error in what is shown.
    [[nodiscard]] std::optional<cubist::Diagnostic> error() const;

    [[nodiscard]] Settings& settings() { return settings_; }
    [[nodiscard]] Orbit& orbit() { return orbit_; }
    [[nodiscard]] Workspace& workspace() const { return *workspace_; }
    [[nodiscard]] Simulation& simulation() { return simulation_; }
    /// Null unless that is what is shown.
    [[nodiscard]] Subject* subject() const { return subject_.get(); }
    [[nodiscard]] const Showcase* showcase() const { return showcase_.get(); }

private:
    using Opening = std::function<cubist::Result<void>()>;

    [[nodiscard]] std::unique_ptr<Workspace>
    make_workspace(const std::vector<Pack>& packs, cubist::Scan scan = cubist::Scan::nothing) const;
    /// The one that was given, or else that of the jar beneath.
    [[nodiscard]] int pack_format() const;
    void adopt(std::unique_ptr<Workspace> workspace, Opening open_again);
    [[nodiscard]] cubist::Result<void> open_model(const cubist::cli::ModelArguments& arguments);
    [[nodiscard]] cubist::Result<void> open_pack(const std::filesystem::path& path);
    [[nodiscard]] cubist::Result<void> give_to_subject(const std::filesystem::path& file);
    [[nodiscard]] cubist::Result<void> pose(const cubist::cli::ModelArguments& arguments);
    void apply_framing();

    const cubist::Backend& backend_;
    std::shared_ptr<cubist::Executor> executor_ = cubist::make_thread_pool();
    std::vector<Pack> beneath_;
    std::optional<int> pack_format_;
    std::unique_ptr<Workspace> workspace_;
    Opening open_again_ = [this] { return show_sample("none"); };
    Simulation simulation_;
    std::unique_ptr<Subject> subject_;
    /// The clips and images that were given to the subject.
    std::vector<std::filesystem::path> given_;
    std::unique_ptr<Showcase> showcase_;

    Settings settings_;
    Orbit orbit_;
    float aspect_ = 1;
    bool needs_framing_ = true;
    cubist::Bounds framed_;
};

} // namespace viewer
