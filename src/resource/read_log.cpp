#include "resource/read_log.hpp"

#include "base/reachable.hpp"

#include <algorithm>
#include <tuple>

namespace cubist {
namespace {

bool asks_for_content(Question question) {
    return question == Question::read || question == Question::open ||
           question == Question::list_archive;
}

} // namespace

void ReadLog::note(Entry entry) {
    const std::scoped_lock lock(mutex_);
    entries_.push_back(std::move(entry));
}

void ReadLog::include(std::shared_ptr<const ReadLog> other) {
    // Comparing and destroying logs recurses, and a chain of cached loads can be of any length.
    // Changes further down one than this go unnoticed.
    constexpr std::size_t deepest = 1024;
    constexpr std::size_t usual_count = 4;
    const std::scoped_lock lock(mutex_);
    if (other->depth_ < deepest && (included_.empty() || included_.back() != other)) {
        depth_ = std::max(depth_, other->depth_ + 1);
        included_.reserve(usual_count);
        included_.push_back(std::move(other));
    }
}

bool ReadLog::missed(const Key& file) const {
    const auto is_about_it = [&file](const Entry& entry) {
        return entry.subject == file && asks_for_content(entry.question);
    };
    const auto entry = std::ranges::find_if(entries_, is_about_it);
    return entry != entries_.end() && entry->answer == no_such_file;
}

std::vector<Key> ReadLog::files_read() const {
    std::vector<Key> files;
    for (const ReadLog* log : reachable_from(*this, &ReadLog::included_)) {
        for (const Entry& entry : log->entries_) {
            if (asks_for_content(entry.question) || entry.question == Question::read_all) {
                files.push_back(entry.subject);
            }
        }
    }
    return files;
}

bool ChangeFinder::has_changed(const ReadLog::Entry& entry, const Reach& reach) const {
    ReadLog again(reach);
    const PackStack packs = packs_.logging_to(again);
    switch (entry.question) {
    case Question::contains:
        std::ignore = packs.contains(entry.subject);
        break;
    case Question::find:
        std::ignore = packs.find(entry.subject);
        break;
    case Question::pack_of:
        std::ignore = packs.pack_of(entry.subject);
        break;
    case Question::read:
        std::ignore = packs.read(entry.subject);
        break;
    case Question::open:
        std::ignore = packs.open(entry.subject);
        break;
    case Question::read_all:
        std::ignore = packs.read_all(entry.subject);
        break;
    case Question::list:
        std::ignore = packs.list(entry.prefix);
        break;
    case Question::list_archive:
        std::ignore = packs.list_archive(entry.subject);
        break;
    }
    return again.entries_.front().answer != entry.answer;
}

bool ChangeFinder::has_changed(const ReadLog& log) {
    std::unique_lock lock(mutex_);
    if (const auto known = verdicts_.find(&log); known != verdicts_.end()) {
        return known->second;
    }
    lock.unlock();
    const bool changed =
        std::ranges::any_of(log.entries_,
                            [&](const auto& entry) { return has_changed(entry, log.reach()); }) ||
        std::ranges::any_of(log.included_,
                            [this](const auto& other) { return has_changed(*other); });
    lock.lock();
    return verdicts_[&log] = changed;
}

} // namespace cubist
