// Writes self-contained Lean files: the modules of the library that a proof needs, then the proof.
#pragma once

#include <string>
#include <string_view>

#include "check/certificate.hpp"

namespace nimber {

/// A file of several parts prints this, then "3 of 40", to stderr as Lean finishes each.
inline constexpr std::string_view kLeanProgress = "checked part ";

struct LeanFile {
  std::string text;
  std::vector<std::string> theorems;  ///< The full names of those whose axioms it prints.
};

/// Lines for a certificate: one theorem at a time, so that the kernel's memory is freed between them.
inline constexpr std::string_view kLeanOptions =
    "set_option Elab.async false\nset_option maxHeartbeats 0\nset_option maxRecDepth 1000000\n";

/// `about` goes into the opening comment, as text whatever it holds. The theorems are in the namespace Nimber.
LeanFile assemble(std::string_view about, const std::vector<std::string>& modules, std::string_view proof,
                  const std::vector<std::string>& theorems);
/// `preperiod` is the least, which may be 0 where the certificate's is 1.
LeanFile certificate_file(std::string_view about, const Certificate& certificate, uint32_t preperiod,
                          const CheckPlan& plan);

}  // namespace nimber
