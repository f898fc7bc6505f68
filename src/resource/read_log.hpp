#pragma once

#include "cubist/resource/pack_stack.hpp"
#include "resource/reach.hpp"

#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace cubist {

/// One of `PackStack`'s functions.
enum class Question : std::uint8_t {
    contains,
    find,
    pack_of,
    read,
    open,
    read_all,
    list,
    list_archive
};

/// All that one load asked of the packs, with a hash of each answer. If they still answer the same,
/// loading again would give the same, because loaders are pure.
class ReadLog {
public:
    /// The answer that stands for an absent file, whatever the question.
    static constexpr std::uint64_t no_such_file = 0;

    struct Entry {
        Question question;
        Key subject;
        /// What `list` takes instead.
        std::string prefix;
        std::uint64_t answer = 0;
    };

    explicit ReadLog(Reach reach) : reach_(std::move(reach)) {}

    /// The answers hold for this only.
    [[nodiscard]] const Reach& reach() const { return reach_; }

    // Both may be called by several threads, until the load ends.
    void note(Entry entry);
    void include(std::shared_ptr<const ReadLog> other);

    // These are for after the load.

    /// Whether the load itself tried to read this file, and no pack had it.
    [[nodiscard]] bool missed(const Key& file) const;

    /// The files that it and the logs that it includes have tried to read, in any order.
    [[nodiscard]] std::vector<Key> files_read() const;

private:
    friend class ChangeFinder;

    Reach reach_;
    std::mutex mutex_;
    std::vector<Entry> entries_;
    std::vector<std::shared_ptr<const ReadLog>> included_;
    /// The longest chain of logs below it.
    std::size_t depth_ = 0;
};

/// Puts logged questions to newer packs. It goes by content, never by dates, so it cannot be fooled
/// by a quick save or a copied file. Threads may share it.
class ChangeFinder {
public:
    explicit ChangeFinder(const PackStack& packs) : packs_(packs) {}

    [[nodiscard]] bool has_changed(const ReadLog& log);

private:
    [[nodiscard]] bool has_changed(const ReadLog::Entry& entry, const Reach& reach) const;

    const PackStack& packs_;
    std::mutex mutex_;
    /// Parents and images are in many logs, and are read once.
    std::unordered_map<const ReadLog*, bool> verdicts_;
};

} // namespace cubist
