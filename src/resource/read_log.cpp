#include "resource/read_log.hpp"

#include <algorithm>
#include <tuple>

namespace cubist {

void ReadLog::note(Entry entry) {
    const std::scoped_lock lock(mutex_);
    entries_.push_back(std::move(entry));
}

void ReadLog::include(std::shared_ptr<const ReadLog> other) {
    const std::scoped_lock lock(mutex_);
    if (included_.empty() || included_.back() != other) {
        included_.push_back(std::move(other));
    }
}

bool ChangeFinder::has_changed(const ReadLog::Entry& entry) const {
    ReadLog again;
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

// It recurses as deep as files name each other, which `Limits::references` bounds.
bool ChangeFinder::has_changed(const ReadLog& log) {
    std::unique_lock lock(mutex_);
    if (const auto known = verdicts_.find(&log); known != verdicts_.end()) {
        return known->second;
    }
    lock.unlock();
    const bool changed =
        std::ranges::any_of(log.entries_,
                            [this](const auto& entry) { return has_changed(entry); }) ||
        std::ranges::any_of(log.included_,
                            [this](const auto& other) { return has_changed(*other); });
    lock.lock();
    return verdicts_[&log] = changed;
}

} // namespace cubist
