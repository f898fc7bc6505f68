#include "cubist/loading/load_context.hpp"

#include "base/deflate.hpp"
#include "base/failure.hpp"
#include "base/hash.hpp"
#include "loading/logged_load.hpp"
#include "loading/problem_log.hpp"
#include "loading/request_reach.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <unordered_map>

namespace cubist {

struct LoadSession::Cache {
    struct Entry {
        std::type_index type;
        Key key;
        LoadContext::Shared value;
        std::unique_ptr<const ProblemLog> problems;
        std::shared_ptr<const ReadLog> reads;
    };

    /// One of many, so that threads seldom wait for each other.
    struct Shelf {
        std::mutex mutex;
        /// By their keys' hashes. Entries never change or move once they are here.
        std::unordered_multimap<std::size_t, Entry> entries;

        [[nodiscard]] const Entry* find(std::size_t hash, std::type_index type, const Key& key,
                                        const Reach& reach) const {
            for (auto [alike, end] = entries.equal_range(hash); alike != end; ++alike) {
                if (alike->second.type == type && alike->second.key == key &&
                    alike->second.reads->reach() == reach) {
                    return &alike->second;
                }
            }
            return nullptr;
        }
    };

    std::array<Shelf, 32> shelves;

    const Entry* find(std::type_index type, const Key& key, const Reach& reach) {
        const std::size_t hash = hash_bytes(key.str());
        Shelf& shelf = shelves[hash % shelves.size()];
        const std::scoped_lock lock(shelf.mutex);
        return shelf.find(hash, type, key, reach);
    }

    const Entry* keep_first(Entry entry) {
        const std::size_t hash = hash_bytes(entry.key.str());
        Shelf& shelf = shelves[hash % shelves.size()];
        const std::scoped_lock lock(shelf.mutex);
        const Entry* first = shelf.find(hash, entry.type, entry.key, entry.reads->reach());
        return first != nullptr ? first : &shelf.entries.emplace(hash, std::move(entry))->second;
    }
};

LoadSession::LoadSession(PackStack packs, std::shared_ptr<const Router> router,
                         std::shared_ptr<Executor> executor, bool keep_pixels)
    : packs_(std::move(packs)), router_(std::move(router)), executor_(std::move(executor)),
      keep_pixels_(keep_pixels), cache_(std::make_unique<Cache>()) {}

LoadSession::~LoadSession() = default;

LoadOutcome LoadSession::load(const ModelRequest& request) const {
    return LoadContext(*this, request).run_loader();
}

LoggedLoad LoggedLoad::run(const LoadSession& session, const ModelRequest& request) {
    LoadContext context(session, request);
    return {context.run_loader(), context.reads_};
}

LoadContext::LoadContext(const LoadSession& session, ModelRequest request,
                         const LoadContext* parent)
    : session_(session), request_(std::move(request)), parent_(parent),
      outermost_(parent != nullptr ? parent->outermost_ : this),
      reads_(std::make_shared<ReadLog>(
          reach_of(request_, parent != nullptr ? &parent->reads_->reach() : nullptr))),
      packs_(session.packs().logging_to(*reads_)) {}

LoadContext::~LoadContext() = default;

LoadOutcome LoadContext::run_loader() {
    Result<ModelPtr> frozen = guarded([this] {
        check_ancestry();
        const Pipeline* pipeline = session_.router().resolve(key());
        if (pipeline == nullptr) {
            fail("no route: no pipeline takes this kind of file");
        }
        Model model = or_throw(pipeline->load(*this));
        for (const Key& file : options().animations) {
            model.animations.merge(or_throw(load_animations(file)));
        }
        return or_throw(freeze(std::move(model), limits()));
    });
    if (!frozen) {
        frozen.error() = located(std::move(frozen.error()));
    }
    return {std::move(frozen), diagnostics()};
}

LoadOutcome LoadContext::load_quietly(const ModelRequest& request) {
    LoadContext inner(session_, request, this);
    LoadOutcome outcome = inner.run_loader();
    reads_->include(inner.reads_);
    return outcome;
}

Result<ModelPtr> LoadContext::load(const ModelRequest& request) {
    LoadOutcome outcome = load_quietly(request);
    for (Diagnostic& diagnostic : outcome.diagnostics) {
        report(std::move(diagnostic));
    }
    return std::move(outcome.model);
}

Result<Animations> LoadContext::load_animations(const Key& file) {
    const auto parse = [](LoadContext& context) -> Result<Animations> {
        const AnimationLoader* loader =
            context.session().router().resolve_animations(context.key());
        if (loader == nullptr) {
            return error("not a kind of animation file that any loader takes");
        }
        Animations animations = or_throw((*loader)(context));
        or_throw(validate(animations, context.limits()));
        return animations;
    };
    return shared<Animations>(file, parse).map([](const auto& animations) { return *animations; });
}

Result<Texture> LoadContext::read_texture(const Key& image) {
    const auto decode = [](LoadContext& context) {
        const Key spelled = context.packs().find(context.key()).value_or(context.key());
        return context.packs().read(spelled).and_then([&context](const File& file) {
            return context.decode_texture(file.key.str(), file.bytes);
        });
    };
    return shared<Texture>(image, decode).map([](const auto& texture) { return *texture; });
}

Result<Texture> LoadContext::decode_texture(std::string name, std::string_view bytes) const {
    return guarded([&] {
        const glm::ivec2 size = or_throw(image_size(bytes));
        const std::size_t pixels = static_cast<std::size_t>(size.x) * size.y;
        check_limit(pixels, limits().image_pixels, "pixels", "image_pixels");
        if (!session_.keep_pixels_) {
            return Texture{.name = std::move(name), .size = size, .hash = hash_bytes(bytes)};
        }
        or_throw(spend_pixels(unpaid_pixels(pixels, bytes)));
        return Texture::from(std::move(name), or_throw(decode_image(bytes, limits())));
    });
}

Result<void> LoadContext::spend(std::size_t steps) const {
    if (outermost_->spent_steps_.fetch_add(steps) + steps <= limits().load_steps) {
        return {};
    }
    note_shared_limit();
    return error(fmt::format("loading it passes the limit of {} steps (Limits::load_steps)",
                             limits().load_steps));
}

Result<void> LoadContext::spend_pixels(std::size_t count) const {
    if (outermost_->spent_pixels_.fetch_add(count) + count <= limits().model_pixels) {
        return {};
    }
    note_shared_limit();
    return error(
        fmt::format("the model's images pass the limit of {} pixels (Limits::model_pixels)",
                    limits().model_pixels));
}

std::size_t LoadContext::unpaid_pixels(std::size_t pixels, std::string_view file) const {
    constexpr std::size_t pixels_a_byte = 32;
    // Most loads are far from the limit, and are spared the reckoning.
    if (outermost_->spent_pixels_ + pixels <= limits().model_pixels / 4) {
        return pixels;
    }
    // Bytes pay once, under however many names and lengths they are read.
    const std::uint64_t identity = hash_bytes(file.substr(0, std::bit_floor(file.size())));
    if (const std::scoped_lock lock(outermost_->mutex_);
        !outermost_->paying_files_.insert(identity).second) {
        return pixels;
    }
    // Padding takes no room in a zip, so it does not pay.
    const std::string_view enough = file.substr(0, 2 * pixels / pixels_a_byte);
    const std::size_t paid = pixels_a_byte * deflated(enough, DeflateWrapping::bare).size();
    return pixels - std::min(pixels, paid);
}

bool LoadContext::is_running_short() const {
    return outermost_->spent_steps_ > limits().load_steps / 2 ||
           outermost_->spent_pixels_ > limits().model_pixels / 2;
}

void LoadContext::note_shared_limit() const {
    for (const LoadContext* context = this; context != nullptr; context = context->parent_) {
        context->met_shared_limit_ = true;
    }
}

Texture LoadContext::or_placeholder(Result<Texture> texture, std::string place) {
    if (texture) {
        return std::move(*texture);
    }
    const Diagnostic& cause = texture.error();
    const std::string& name = cause.file.str();
    report(
        {.place = std::move(place),
         .message = fmt::format("texture{}{}: {}", name.empty() ? "" : " ", name, cause.message)});
    return Texture::placeholder(name.empty() ? "missing" : name);
}

LoadContext::Shared LoadContext::shared_value(std::type_index type, const Key& key,
                                              FunctionRef<Shared(LoadContext&)> make) {
    LoadSession::Cache& cache = *session_.cache_;
    const LoadSession::Cache::Entry* entry =
        cache.find(type, key, is_bare(key) ? reads_->reach() : Reach());
    if (entry == nullptr) {
        LoadContext inner(session_, key, this);
        inner.product_ = type;
        const auto locate = [&inner](Diagnostic problem) {
            return inner.located(std::move(problem));
        };
        if (const Result<void> allowed = guarded([&inner] { inner.check_ancestry(); }); !allowed) {
            return Error(locate(allowed.error()));
        }
        Shared value = guarded([&] { return or_throw(make(inner)); }).map_error(locate);
        if (inner.met_shared_limit_) {
            reads_->include(inner.reads_);
            for (Diagnostic& diagnostic : inner.diagnostics()) {
                report(std::move(diagnostic));
            }
            return value;
        }
        entry = cache.keep_first(
            {type, key, std::move(value), std::move(inner.problems_), inner.reads_});
    }
    reads_->include(entry->reads);
    if (entry->problems) {
        const std::scoped_lock lock(mutex_);
        problems().include(*entry->problems);
    }
    return copy_of(entry->value);
}

void LoadContext::check_ancestry() const {
    std::size_t depth = 0;
    for (const LoadContext* outer = parent_; outer != nullptr; outer = outer->parent_) {
        if (outer->product_ == product_ && outer->request_ == request_) {
            fail(fmt::format("it refers back to itself through {}", parent_->key().str()));
        }
        ++depth;
    }
    if (depth > limits().references) {
        note_shared_limit();
    }
    check_limit(depth, limits().references, "files that each name the next", "references");
}

Diagnostic LoadContext::located(Diagnostic diagnostic) const {
    if (diagnostic.file.empty()) {
        diagnostic.file = key();
    }
    if (diagnostic.pack.empty()) {
        diagnostic.pack = packs().pack_of(diagnostic.file);
    }
    return diagnostic;
}

ProblemLog& LoadContext::problems() {
    if (!problems_) {
        problems_ = std::make_unique<ProblemLog>();
    }
    return *problems_;
}

void LoadContext::report(Diagnostic diagnostic) {
    const std::scoped_lock lock(mutex_);
    if (!problems().is_full(diagnostic.severity)) {
        problems().add(located(std::move(diagnostic)));
    }
}

void LoadContext::warn(std::string place, std::string message) {
    report(
        {.severity = Severity::warning, .place = std::move(place), .message = std::move(message)});
}

std::vector<Diagnostic> LoadContext::diagnostics() const {
    const std::scoped_lock lock(mutex_);
    return problems_ ? problems_->sorted() : std::vector<Diagnostic>();
}

} // namespace cubist
