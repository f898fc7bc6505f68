#include "state/search.hpp"
#include "state/shared.hpp"
#include "state/viewer.hpp"

#include <algorithm>

namespace viewer {

cubist::Result<void> Viewer::start(const cubist::cli::ViewerArguments& arguments) {
    const cubist::cli::ModelArguments& model = arguments.model;
    pack_format_ = model.packs.format;
    for (const std::filesystem::path& path : model.packs.paths) {
        if (const auto source = cubist::open_source(path); !source) {
            return cubist::Error(source.error());
        }
        beneath_.push_back({path});
    }

    cubist::Result<void> opened;
    if (!model.model.empty()) {
        opened =
            kind_of(model.model) == FileKind::pack ? open_pack(model.model) : open_model(model);
    } else if (arguments.sample.empty() && !beneath_.empty()) {
        const Pack top = beneath_.back();
        beneath_.pop_back();
        opened = open_pack(top.path);
    } else {
        opened = show_sample(arguments.sample.empty() ? "all" : arguments.sample);
    }
    return opened.and_then([&] { return pose(model); });
}

cubist::Result<void> Viewer::pose(const cubist::cli::ModelArguments& arguments) {
    if (!subject_ || arguments.animation.empty()) {
        return {};
    }
    if (arguments.time > 0) {
        subject_->timeline().set_loop(std::nullopt);
    }
    // On top of the model's own behaviour, as the command plays it.
    while (!subject_->timeline().layers().empty()) {
        subject_->timeline().remove(0);
    }
    subject_->timeline().play({.name = arguments.animation, .additive = true});
    const cubist::ModelPtr& model = subject_->cast().model;
    return model ? require_clip(arguments, *model) : cubist::Result<void>();
}

cubist::Result<void> Viewer::open(const std::filesystem::path& path) {
    if (std::error_code code; !std::filesystem::exists(path, code)) {
        return cubist::error(path.string() + ": no such file or folder");
    }
    switch (kind_of(path)) {
    case FileKind::pack:
        return open_pack(path);
    case FileKind::model:
        return open_model({.model = path.string()});
    case FileKind::animations:
    case FileKind::image:
        return give_to_subject(path);
    case FileKind::unknown:
        break;
    }
    return cubist::error(path.filename().string() +
                         " is not a model, a pack, a file of clips or a texture");
}

cubist::Result<void> Viewer::open_model(const cubist::cli::ModelArguments& arguments) {
    std::unique_ptr<Workspace> next = make_workspace({});
    return make_request(arguments, next->library()).map([&](cubist::ModelRequest request) {
        next->list_models();
        adopt(std::move(next), [this, arguments] { return open_model(arguments); });
        show(std::move(request));
    });
}

cubist::Result<void> Viewer::open_pack(const std::filesystem::path& path) {
    const cubist::Result<PackContents> contents = inspect_pack(path, pack_format());
    if (!contents) {
        return cubist::Error(contents.error());
    }
    if (contents->models.empty()) {
        return cubist::error(path.string() + " holds no models");
    }
    adopt(make_workspace({contents->pack}), [this, path] { return open_pack(path); });
    show(contents->models.front());
    return {};
}

cubist::Result<void> Viewer::give_to_subject(const std::filesystem::path& file) {
    if (!subject_) {
        return cubist::error("open a model first, and then " + file.filename().string());
    }
    return workspace_->library().add_file(file).map([&](const cubist::Key& key) {
        given_.push_back(file);
        cubist::ModelOptions options = subject_->request().options;
        if (kind_of(file) == FileKind::image) {
            options.texture = key;
        } else if (std::ranges::count(options.animations, key) == 0) {
            options.animations.push_back(key);
        }
        subject_->set_options(std::move(options));
        const auto motion = workspace_->library().load_animations(key);
        if (motion && !motion->clips.empty()) {
            subject_->timeline().play({motion->clips.front()->name});
        }
    });
}

cubist::Result<void> Viewer::lay_beneath(const std::filesystem::path& path) {
    return inspect_pack(path, pack_format()).and_then([this](const PackContents& contents) {
        beneath_.insert(beneath_.begin(), contents.pack);
        const cubist::Key shown = subject_ ? subject_->request().key : cubist::Key();
        const std::vector<std::filesystem::path> given = given_;
        return std::function(open_again_)().map([&] {
            if (!shown.empty() && (!subject_ || subject_->request().key != shown)) {
                show(shown);
            }
            for (const std::filesystem::path& file : given) {
                std::ignore = give_to_subject(file);
            }
        });
    });
}

cubist::Result<void> Viewer::show_sample(std::string_view name) {
    const bool is_all = folded(name) == "all";
    const bool is_none = folded(name) == "none";
    const cubist::Result<const Sample*> found =
        is_all || is_none ? &house_sample : find_sample(name);
    if (!found) {
        return cubist::Error(found.error());
    }
    adopt(make_workspace(bundled_packs(), cubist::Scan::proxy),
          [this, again = std::string(name)] { return show_sample(again); });
    if (const Sample& sample = **found; &sample != &house_sample) {
        show(sample);
    } else if (!is_none) {
        showcase_ = std::make_unique<Showcase>(*workspace_, backend_, simulation_.world(), is_all);
        orbit_.look_from(Showcase::usual_view);
    }
    return {};
}

void Viewer::show(const Sample& sample) {
    show(sample.request());
    if (!sample.clip.empty()) {
        subject_->timeline().play({std::string(sample.clip)});
    }
}

void Viewer::show(cubist::ModelRequest request) {
    const std::string last_format = subject_ ? subject_->contents().format : "";
    given_.clear();
    showcase_.reset();
    subject_.reset();
    simulation_ = {};
    subject_ = std::make_unique<Subject>(workspace_->scene(), backend_, std::move(request));
    simulation_.set_ground(std::min(subject_->contents().rest.min.y, 0.0F));
    // Models of one format face the same way, so the view stays while a pack is leafed through.
    const std::string& format = subject_->contents().format;
    if (!format.empty() && format != last_format) {
        orbit_.look_from(cubist::cli::usual_view(workspace_->library(), subject_->request().key));
    }
    frame();
}

int Viewer::pack_format() const {
    cubist::PackStack packs({}, pack_format_);
    for (const Pack& pack : beneath_) {
        cubist::open_source(pack.path).map(
            [&](const cubist::SourcePtr& source) { packs.push(source); });
    }
    return packs.pack_format();
}

std::unique_ptr<Workspace> Viewer::make_workspace(const std::vector<Pack>& packs,
                                                  cubist::Scan scan) const {
    std::vector<Pack> stack = beneath_;
    stack.insert(stack.end(), packs.begin(), packs.end());
    return std::make_unique<Workspace>(
        std::move(stack),
        cubist::LibraryOptions{.scan = scan, .pack_format = pack_format_, .executor = executor_});
}

void Viewer::adopt(std::unique_ptr<Workspace> workspace, Opening open_again) {
    showcase_.reset();
    subject_.reset();
    simulation_ = {};
    workspace_ = std::move(workspace);
    open_again_ = std::move(open_again);
    frame();
}

} // namespace viewer
