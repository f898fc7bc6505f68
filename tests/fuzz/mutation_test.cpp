#include "fuzz/mutator.hpp"
#include "fuzz/seeds.hpp"
#include "fuzz/targets.hpp"
#include "support/outcomes.hpp"

#include <gmock/gmock.h>

#include <set>

namespace cubist::fuzz {
namespace {

void flip_a_bit(Bytes& bytes) {
    if (!bytes.empty()) {
        const std::size_t hash = std::hash<Bytes>()(bytes);
        bytes[hash / 8 % bytes.size()] ^= static_cast<char>(1U << hash % 8);
    }
}

class EachTarget : public testing::TestWithParam<Target> {
protected:
    /// Fewer for a large seed, and where each waits for the disk, to keep the test quick.
    static std::size_t tries_for(const Bundle& seed) {
        return bundled(seed).size() < 10'000 && GetParam().name != "converter" ? 40 : 6;
    }

    static void expect_explained(const Bundle& input) {
        const Outcome outcome = GetParam().run(input);
        EXPECT_EQ(outcome.unexplained(), std::nullopt) << testing::PrintToString(bundled(input));
    }

    std::vector<Bundle> seeds = seeds_of(GetParam().name);
};

TEST_P(EachTarget, LoadsItsSeedsWithoutAnError) {
    for (const Bundle& seed : seeds) {
        const Outcome outcome = GetParam().run(seed);
        EXPECT_GT(outcome.products, 0U) << seed.front().path;
        EXPECT_THAT(test::lines_of(outcome.problems),
                    testing::Each(testing::StartsWith("warning")));
    }
}

TEST_P(EachTarget, ExplainsFilesThatAreCutShort) {
    for (const Bundle& seed : seeds) {
        const std::size_t tries = tries_for(seed);
        for (std::size_t cut = 0; cut < tries; ++cut) {
            Bundle input = seed;
            Bytes& content = input[cut % 2 == 0 ? 0 : cut / 2 % input.size()].content;
            content.resize(content.size() * cut / tries);
            expect_explained(input);
        }
    }
}

TEST_P(EachTarget, LoadsOrExplainsMutatedFiles) {
    Mutator mutator(seeds, flip_a_bit);
    unsigned turn = 0;
    for (const Bundle& seed : seeds) {
        for (std::size_t left = tries_for(seed); left > 0; --left, turn += 2) {
            expect_explained(
                unbundled(mutator.mutated(mutator.mutated(bundled(seed), turn), turn + 1)));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Fuzz, EachTarget, testing::ValuesIn(targets().begin(), targets().end()),
                         [](const auto& instance) { return std::string(instance.param.name); });

TEST(Bundle, KeepsAnyBytes) {
    const Bundle bundle{{"a/b.json", "{}\n"}, {"empty", ""}, {"c.bin", Bytes("\0\n@", 3)}};
    EXPECT_EQ(unbundled(bundled(bundle)), bundle);
}

TEST(Mutator, MostlyKeepsTheSyntaxAndStillBreaksFiles) {
    const Target& target = *std::ranges::find(targets(), "java", &Target::name);
    const Bundle seed{{"assets/a/models/m.json",
                       R"({"elements": [{"from": [0, 0, 0], "to": [8, 8, 8], "faces": {}}]})"}};
    Mutator mutator({seed}, flip_a_bit);
    std::set<Bytes> inputs;
    std::size_t loaded = 0;
    for (unsigned turn = 0; turn < 200; ++turn) {
        loaded += target.run(unbundled(*inputs.insert(mutator.mutated(bundled(seed), turn)).first))
                      .products;
    }
    EXPECT_GT(inputs.size(), 100U);
    EXPECT_THAT(loaded, testing::AllOf(testing::Gt(60U), testing::Lt(180U)));
}

TEST(Outcome, TellsAnExplainedProblemFromOthers) {
    const auto is_explained = [](Diagnostic problem) {
        return !Outcome{0, {std::move(problem)}}.unexplained();
    };
    EXPECT_TRUE(is_explained({.file = "a:b.json", .message = "expected a number"}));
    EXPECT_FALSE(is_explained({.message = "expected a number"}));
    EXPECT_FALSE(is_explained({.file = "a:b.json", .message = "vector::_M_range_check"}));
}

} // namespace
} // namespace cubist::fuzz
