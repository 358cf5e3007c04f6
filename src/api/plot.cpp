// A scatter plot. Points that share a pixel are drawn once, so a table of any length makes a small file.
#include "nimber/plot.hpp"

#include <algorithm>
#include <vector>

#include "api/svg.hpp"
#include "nimber/error.hpp"

namespace nimber {
namespace {

constexpr int kLeft = 80;
constexpr int kTop = 64;
constexpr int kMargin = 14;  // Between the axes and the nearest points.
constexpr const char* kValueColour = "#1f62b0";
constexpr const char* kLossColour = "#c2410c";

// Maps low..high onto pixels. Numbers too long to label are shown as offsets from the low end.
class Axis {
 public:
  Axis(std::string name, Natural low, const Natural& high, int pixels)
      : name_(std::move(name)), low_(std::move(low)), span_(std::max(high - low_, Natural(1))), pixels_(pixels) {
    if (high > 999'999'999) offset_ = low_;
    if (span_ > 999'999'999) unit_ = Natural(10).pow(span_.to_string().size() - 3);
  }

  [[nodiscard]] int pixels() const { return pixels_; }
  [[nodiscard]] double place(const Natural& number) const {
    return static_cast<double>(((number - low_) * (8 * pixels_) / span_).capped()) / 8;
  }
  [[nodiscard]] double spacing() const { return pixels_ / static_cast<double>(span_.capped()); }

  [[nodiscard]] std::string title() const {
    return name_ + (offset_ > 0 ? " minus " + shorten(offset_.to_string(), 44) : "") +
           (unit_ > 1 ? fmt::format(", in units of 10^{}", unit_.to_string().size() - 1) : "");
  }

  // Up to ten, at multiples of 1, 2 or 5 times a power of ten.
  [[nodiscard]] std::vector<std::pair<double, std::string>> ticks() const {
    Natural step = unit_;
    for (int turn = 0; step * 9 < span_; ++turn) step = turn % 3 == 1 ? step * 5 / 2 : step * 2;
    std::vector<std::pair<double, std::string>> ticks;
    for (Natural at = (low_ - offset_ + step - 1) / step * step; at + offset_ <= low_ + span_; at += step)
      ticks.emplace_back(place(at + offset_), (at / unit_).to_string());
    return ticks;
  }

 private:
  std::string name_;
  Natural low_;
  Natural span_;
  int pixels_;
  Natural offset_;
  Natural unit_ = 1;
};

class Chart : Svg {
 public:
  Chart(Axis across, Axis up, const std::string& title, const std::string& subtitle)
      : Svg(kLeft + across.pixels() + 2 * kMargin + 36, kTop + up.pixels() + 2 * kMargin + 56, kLeft, title, subtitle),
        across_(std::move(across)),
        up_(std::move(up)),
        drawn_(size_t{1024} * 1024) {
    const int right = kLeft + across_.pixels() + 2 * kMargin;
    const int bottom = kTop + up_.pixels() + 2 * kMargin;
    for (const auto& [at, label] : across_.ticks()) {
      add(R"(<path d="M{0:.1f} {1}V{2}" stroke="#e6e6e6"/><text x="{0:.1f}" y="{3}" text-anchor="middle">{4}</text>)",
          x(at), kTop, bottom, bottom + 19, label);
    }
    for (const auto& [at, label] : up_.ticks()) {
      add(R"(<path d="M{1} {0:.1f}H{2}" stroke="#e6e6e6"/><text x="{3}" y="{4:.1f}" text-anchor="end">{5}</text>)",
          y(at), kLeft, right, kLeft - 7, y(at) + 4, label);
    }
    add(R"(<path d="M{} {}V{}H{}" fill="none" stroke="#666"/>)", kLeft, kTop, bottom, right);
    add(R"(<text x="{}" y="{}" text-anchor="middle">{}</text>)", (kLeft + right) / 2, bottom + 43, across_.title());
    add(R"svg(<text transform="translate(20 {}) rotate(-90)" text-anchor="middle">{}</text>)svg", (kTop + bottom) / 2,
        up_.title());
  }

  void point(const Natural& across, const Natural& up, bool losing) {
    const double a = across_.place(across);
    const double u = up_.place(up);
    const auto pixel = static_cast<size_t>(u) * 1024 + static_cast<size_t>(a);
    if (drawn_[pixel]) return;
    drawn_[pixel] = true;
    (losing ? losses_ : values_) += fmt::format("M{:.1f} {:.1f}h0", x(a), y(u));
  }

  // The line up = slope * across, where both axes start at `low` and have one scale.
  void guide(double slope, double low) {
    const double scale = across_.spacing();
    const double high = low + across_.pixels() / scale;
    const double from = std::max(low, low / slope);
    const double to = std::min(high, high / slope);
    if (from >= to) return;
    const double end_x = x((to - low) * scale);
    const double end_y = y((to * slope - low) * scale);
    add(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="#b08900" stroke-width="1.5"/>)", x((from - low) * scale),
        y((from * slope - low) * scale), end_x, end_y);
    add(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="end" fill="#7a5f00">slope {:.3f}</text>)", end_x - 22,
        end_y + (slope > 1 ? 10 : -8), slope);
  }

  std::string finish(double least_dot) && {
    const double dot = std::clamp(across_.spacing() * 0.7, least_dot, 8.0);
    for (const auto& [path, colour] : {std::pair{&values_, kValueColour}, std::pair{&losses_, kLossColour}}) {
      if (!path->empty())
        add(R"(<path d="{}" stroke="{}" stroke-width="{:.1f}" stroke-linecap="round"/>)", *path, colour, dot);
    }
    return std::move(*this).Svg::finish();
  }

 private:
  static double x(double place) { return kLeft + kMargin + place; }
  [[nodiscard]] double y(double place) const { return kTop + kMargin + up_.pixels() - place; }

  Axis across_;
  Axis up_;
  std::vector<bool> drawn_;
  std::string values_;
  std::string losses_;
};

}  // namespace

std::string plot(const Table& table) {
  const ValueList& values = table.values;
  const std::string game = shorten(table.game, 48) + (table.convention == Convention::misere ? ", misère" : "");
  const std::string basis_line = "Basis: " + basis(table.grounds) + ".";
  if (table.width > 2) throw InputError("a plot shows one or two numbers; fix the others, as in rule[@f.lua](?,?,5)");
  const auto number = [&](size_t i, size_t place) -> Natural {
    if (table.width > 0) return table.positions[i * table.width + place];
    return table.from + (table.columns == 0 ? i : place == 0 ? i / table.columns : i % table.columns);
  };
  if (table.columns > 0 || table.width == 2) {
    Chart chart({table.axes[0], table.from, table.to, 560}, {table.axes[1], table.from, table.to, 560},
                "Losing positions of " + game, "Each dot is lost for the player to move. " + basis_line);
    if (table.losing_slope) {
      for (const double slope : {*table.losing_slope, 1 / *table.losing_slope})
        chart.guide(slope, static_cast<double>(table.from.capped()));
    }
    for (size_t i = 0; i < values.size(); ++i) {
      if (values[i] == 0) chart.point(number(i, 0), number(i, 1), true);
    }
    return std::move(chart).finish(3);
  }

  const auto is_finite = [&](size_t i) { return !table.has_infinite || values[i] < Table::kInfinite; };
  Natural least = is_finite(0) ? values[0] : 0;
  Natural largest = least;
  for (size_t i = 0; i < values.size(); ++i) {
    if (is_finite(i)) std::tie(least, largest) = std::pair(std::min(least, values[i]), std::max(largest, values[i]));
  }
  Chart chart({table.game.find('?') == std::string::npos ? "heap" : "?", table.from, table.to, 840},
              {"value", least < largest / 2 ? 0 : least, largest, 420}, "Values of " + game,
              (table.has_infinite ? "Infinite values are left out; 0, in orange, is lost. "
                                  : "Heaps of value 0, in orange, are lost for the player to move. ") +
                  basis_line);
  for (size_t i = 0; i < values.size(); ++i) {
    if (is_finite(i)) chart.point(number(i, 0), values[i], values[i] == 0);
  }
  return std::move(chart).finish(values.size() < 500 ? 4.5 : values.size() < 5000 ? 3 : 1.5);
}

}  // namespace nimber
