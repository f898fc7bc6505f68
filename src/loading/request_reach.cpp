#include "loading/request_reach.hpp"

#include <iterator>

namespace cubist {

Reach reach_of(const ModelRequest& request, const Reach* outer) {
    Reach own{is_bare(request.key) ? request.key : Key()};
    std::ranges::copy_if(request.options.animations, std::back_inserter(own.given), is_bare);
    if (is_bare(request.options.texture)) {
        own.given.push_back(request.options.texture);
    }
    return outer == nullptr || own == Reach() ? own : *outer;
}

} // namespace cubist
