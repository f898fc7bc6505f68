#include "geyser/inputs.hpp"

#include "base/failure.hpp"
#include "base/progress.hpp"
#include "cubist/pipeline/pipeline_registry.hpp"

namespace cubist::geyser {
namespace {

constexpr std::size_t session_budget = std::size_t{32} << 20U;
constexpr std::size_t second_sheet = std::size_t{64} << 20U;
constexpr std::size_t bytes_a_file = 1024;
constexpr std::size_t bytes_an_element = sizeof(java::Element) + 6 * sizeof(java::Face);

std::vector<SourcePtr> open_all(const std::vector<std::filesystem::path>& paths,
                                const Limits& limits) {
    std::vector<SourcePtr> sources;
    sources.reserve(paths.size());
    for (const std::filesystem::path& path : paths) {
        sources.push_back(or_throw(open_source(path, limits)));
    }
    return sources;
}

std::vector<SourcePtr> topped(std::vector<SourcePtr> sources, SourcePtr top) {
    sources.push_back(std::move(top));
    return sources;
}

PackStack stacked(const std::vector<SourcePtr>& sources, const Limits& limits,
                  std::optional<int> pack_format, NoteList* problems = nullptr) {
    PackStack packs(limits, pack_format);
    for (const SourcePtr& source : sources) {
        for (Diagnostic& problem : packs.push(source)) {
            if (problems != nullptr) {
                problems->add(std::move(problem));
            }
        }
    }
    return packs;
}

} // namespace

Sessions::Sessions(std::vector<SourcePtr> sources, const Options& options, bool keep_pixels)
    : sources_(std::move(sources)), options_(options), keep_pixels_(keep_pixels) {}

std::shared_ptr<const LoadSession> Sessions::current() {
    const std::scoped_lock lock(mutex_);
    if (!session_) {
        session_ = std::make_shared<LoadSession>(
            stacked(sources_, options_.limits, options_.pack_format),
            std::make_shared<PipelineRegistry>(), options_.executor, keep_pixels_);
    }
    return session_;
}

void Sessions::charge(const LoadSession& holder, const void* object, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    if (&holder != session_.get() || !charged_.insert(object).second) {
        return;
    }
    bytes_ += bytes_a_file + bytes;
    // A large sheet that many models share would otherwise be decoded for each.
    largest_ = std::max(largest_, bytes);
    if (bytes_ > session_budget + largest_ + std::min(largest_, second_sheet)) {
        session_.reset();
        charged_.clear();
        bytes_ = 0;
        largest_ = 0;
    }
}

java::UnbakedPtr Reader::model(const java::ModelReference& reference) {
    java::UnbakedPtr model = java::load_unbaked(context_, reference);
    for (const java::UnbakedModel* step = model.get(); step != nullptr; step = step->parent.get()) {
        models_.insert(step->origin.file);
        const bool owns =
            step->elements && !(step->parent && step->parent->elements == step->elements);
        sessions_.charge(*session_, step, owns ? step->elements->size() * bytes_an_element : 0);
    }
    return model;
}

java::TexturePtr Reader::sprite(const Key& id, const java::Origin& origin) {
    java::TexturePtr sprite = java::load_sprite(context_, id, [&origin] { return origin; });
    sessions_.charge(*session_, sprite.get(),
                     sprite->image ? sprite->image->pixels.size() * sizeof(Rgba) : 0);
    return sprite;
}

void Reader::sign_off(Notes& notes) const {
    for (const Key& model : models_) {
        notes.used_models.add(model);
    }
    for (Diagnostic& problem : context_.diagnostics()) {
        notes.problems.add(std::move(problem));
    }
}

Inputs::Inputs(const Options& given)
    : options(given), source(or_throw(open_source(given.pack, given.limits))),
      beneath(open_all(given.beneath, given.limits)),
      game(stacked(beneath, given.limits, given.pack_format, &notes.problems)),
      pack(stacked({source}, given.limits, game.pack_format(), &notes.problems)),
      measured(topped(beneath, source), given, false),
      decoded(topped(beneath, source), given, true), original(beneath, given, false),
      original_decoded(beneath, given, true) {}

void Inputs::run(std::string_view stage, std::size_t count,
                 FunctionRef<void(std::size_t)> task) const {
    if (!run_stage(*options.executor, stage, count, options.on_progress, task)) {
        fail("the conversion was cancelled");
    }
}

std::vector<Key> json_files(const PackStack& packs, std::string_view folder,
                            std::string_view name_space) {
    std::vector<Key> files = packs.list(folder);
    std::erase_if(files, [name_space](const Key& file) {
        return !file.path().ends_with(".json") ||
               (!name_space.empty() && file.name_space() != name_space);
    });
    return files;
}

} // namespace cubist::geyser
