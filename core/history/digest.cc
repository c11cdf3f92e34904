#include "core/history/digest.h"

#include <openssl/sha.h>

#include "core/history/codec.h"
#include "core/history/tasks.h"

namespace mechc::part {

std::string DigestOf(std::string_view bytes) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return digest;
}

std::vector<std::string> PrefixesOf(const History& history) {
  std::vector<std::string> through_step;
  std::string digest = DigestOf(history.steps_path);
  const auto take_in = [&](const auto& value) { digest = DigestOf(digest + Encode(value)); };
  size_t sketches = 0;
  for (const Step& step : history.steps) {
    // A sketch comes after those that it is made of, so the earlier ones are taken in too.
    for (const size_t place : SketchesOf(step)) {
      for (; sketches <= place; ++sketches) take_in(history.sketches[sketches]);
    }
    take_in(step);
    through_step.push_back(digest);
  }
  std::vector<std::string> prefixes;
  for (const Task& task : TasksOf(history)) {
    const Step* last = task.repeats.empty() ? task.source : task.repeats.back();
    prefixes.push_back(
        DigestOf(through_step[last - history.steps.data()] + std::to_string(prefixes.size())));
  }
  return prefixes;
}

}  // namespace mechc::part
