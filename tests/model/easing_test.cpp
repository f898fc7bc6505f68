#include "cubist/model/easing.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <string>

namespace cubist::test {
namespace {

float eased(std::string_view name, float progress) { return Easing::named(name).value()(progress); }

TEST(Easing, InFormsAreGeckoLibs) {
    EXPECT_FLOAT_EQ(eased("linear", 0.5F), 0.5F);
    EXPECT_FLOAT_EQ(eased("step", 0.5F), 0.4F);
    EXPECT_NEAR(eased("easeInSine", 0.5F), 0.292893, 1e-5);
    EXPECT_FLOAT_EQ(eased("easeInQuad", 0.5F), 0.25F);
    EXPECT_FLOAT_EQ(eased("easeInCubic", 0.5F), 0.125F);
    EXPECT_FLOAT_EQ(eased("easeInQuart", 0.5F), 0.0625F);
    EXPECT_FLOAT_EQ(eased("easeInQuint", 0.5F), 0.03125F);
    EXPECT_FLOAT_EQ(eased("easeInExpo", 0.9F), 0.5F);
    EXPECT_NEAR(eased("easeInCirc", 0.6F), 0.2, 1e-5);
    EXPECT_NEAR(eased("easeInBack", 0.5F), -0.0876975, 1e-5);
    EXPECT_NEAR(eased("easeInElastic", 2.0F / 3), 1.0625, 1e-5);
    EXPECT_NEAR(eased("easeInBounce", 6.0F / 11), 0.5, 1e-5);
    EXPECT_NEAR(eased("easeInBounce", 9.0F / 11), 0.75, 1e-5);
}

TEST(Easing, NamesAreReadInAnyCaseAndOnlyWhole) {
    EXPECT_FLOAT_EQ(eased("EASEOUTQUAD", 0.5F), 0.75F);
    EXPECT_FALSE(Easing::named("easeInSidewaysQuad"));
    EXPECT_FALSE(Easing::named("easeIn"));
}

TEST(Easing, AStepCountBelowOneHolds) {
    EXPECT_EQ((Easing{.shape = Easing::Shape::step, .argument = 0}(0.5F)), 0);
}

RC_GTEST_PROP(Easing, OutMirrorsInAndInOutJoinsThem, ()) {
    const auto shape = *rc::gen::element<std::string>("Sine", "Quad", "Cubic", "Quart", "Quint",
                                                      "Expo", "Circ", "Back", "Elastic", "Bounce");
    const float t = static_cast<float>(*rc::gen::inRange(1, 64)) / 64;
    const float in = eased("easeIn" + shape, t);
    RC_ASSERT(std::abs(eased("easeOut" + shape, 1 - t) - (1 - in)) < 1e-5F);
    RC_ASSERT(std::abs(eased("easeInOut" + shape, t / 2) - in / 2) < 1e-5F);
    RC_ASSERT(std::abs(eased("easeInOut" + shape, 1 - t / 2) - (1 - in / 2)) < 1e-5F);
}

} // namespace
} // namespace cubist::test
