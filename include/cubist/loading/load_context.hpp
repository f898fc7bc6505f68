#pragma once

#include "cubist/loading/load_session.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

namespace cubist {

class ProblemLog;

/// All that a loader may touch while it loads one request. The loader's own parallel tasks may
/// share it.
class LoadContext {
public:
    /// `parent` is the load that asked for this one.
    LoadContext(const LoadSession& session, ModelRequest request,
                const LoadContext* parent = nullptr);
    ~LoadContext();

    [[nodiscard]] const Key& key() const { return request_.key; }
    [[nodiscard]] const ModelOptions& options() const { return request_.options; }
    [[nodiscard]] const LoadSession& session() const { return session_; }
    /// Read through this, and not through the session, so that a reload notices changes.
    [[nodiscard]] const PackStack& packs() const { return packs_; }
    [[nodiscard]] const Limits& limits() const { return session_.limits(); }
    [[nodiscard]] Executor& executor() const { return session_.executor(); }

    /// The file that was asked for.
    [[nodiscard]] Result<File> read() const { return packs().read(key()); }

    /// An image file, found in any letter case and decoded once a session.
    [[nodiscard]] Result<Texture> read_texture(const Key& image);

    /// An image that is embedded in the model.
    [[nodiscard]] Result<Texture> decode_texture(std::string name, std::string_view bytes) const;

    /// The texture, or else a placeholder and an error at `place` that does not stop the load.
    [[nodiscard]] Texture or_placeholder(Result<Texture> texture, std::string place);

    /// Another model, for a format that wraps one. Its diagnostics become this load's. A request
    /// that leads back to itself is an error.
    [[nodiscard]] Result<ModelPtr> load(const ModelRequest& request);

    /// The same, leaving it to the caller which diagnostics to report.
    [[nodiscard]] LoadOutcome load_quietly(const ModelRequest& request);

    /// A file of clips, parsed once a session.
    [[nodiscard]] Result<Animations> load_animations(const Key& file);

    /// What `make` returns, kept for the session under `key` and the type `T`. It is given a
    /// context of its own for `key`, whose diagnostics every later caller gets too. Two threads may
    /// both make it, and then both get the same one. Needing itself is an error.
    template <class T>
    [[nodiscard]] Result<std::shared_ptr<const T>>
    shared(const Key& key, FunctionRef<Result<T>(LoadContext&)> make) {
        const auto erased = shared_value(typeid(T), key, [&make](LoadContext& context) {
            return make(context).map([](T&& value) -> std::shared_ptr<const void> {
                return std::make_shared<const T>(std::move(value));
            });
        });
        if (!erased) {
            return Error(erased.error());
        }
        return std::static_pointer_cast<const T>(*erased);
    }

    /// Counts work that a small file can multiply, before it is done, against `Limits::load_steps`.
    /// A load shares that limit with all that it asks for.
    [[nodiscard]] Result<void> spend(std::size_t steps) const;

    /// The same for `Limits::model_pixels`, and images that a loader makes. Decoded ones count
    /// anyway.
    [[nodiscard]] Result<void> spend_pixels(std::size_t count) const;

    /// Whether more than half of either has gone, so that work which can be left out should be.
    [[nodiscard]] bool is_running_short() const;

    /// Notes a problem that does not stop the load. Without a file, it is about the requested one.
    /// Past 1,000 errors or warnings, one more says that the rest are left out.
    void report(Diagnostic diagnostic);
    void warn(std::string place, std::string message);

    /// What has been reported, each once, in an order that does not depend on threads.
    [[nodiscard]] std::vector<Diagnostic> diagnostics() const;

private:
    friend class LoadSession;
    friend struct LoggedLoad;
    using Shared = Result<std::shared_ptr<const void>>;

    Shared shared_value(std::type_index type, const Key& key,
                        FunctionRef<Shared(LoadContext&)> make);
    [[nodiscard]] LoadOutcome run_loader();
    [[nodiscard]] Diagnostic located(Diagnostic diagnostic) const;
    void check_ancestry() const;
    /// Under the mutex.
    [[nodiscard]] ProblemLog& problems();
    [[nodiscard]] std::size_t unpaid_pixels(std::size_t pixels, std::string_view file) const;
    void note_shared_limit() const;

    const LoadSession& session_;
    ModelRequest request_;
    const LoadContext* parent_;
    const LoadContext* outermost_;
    std::shared_ptr<ReadLog> reads_;
    PackStack packs_;
    /// What is being made for the request.
    std::type_index product_ = typeid(Model);
    /// Counted in the outermost context only.
    mutable std::atomic<std::size_t> spent_steps_ = 0;
    mutable std::atomic<std::size_t> spent_pixels_ = 0;
    /// Hashes of the image files whose size has paid for pixels.
    mutable std::set<std::uint64_t> paying_files_;
    /// It met a limit that it shares with the loads around it, so on its own it might not fail.
    mutable std::atomic<bool> met_shared_limit_ = false;
    mutable std::mutex mutex_;
    /// Null until there is a problem.
    std::unique_ptr<ProblemLog> problems_;
};

} // namespace cubist
