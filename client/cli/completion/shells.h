// The scripts that connect a shell's Tab key to `mechc`.
//
// A script knows no command or option. It runs `mechc __complete WORD...`, with the words up to the
// cursor. The answer's first line is "files" if a file's name would do, and otherwise "words". Each
// other line is a candidate, a tab and a description.
#pragma once

#include <array>
#include <string_view>

namespace mechc::cli {

inline constexpr std::string_view kCompleteWord = "__complete";

struct Shell {
  std::string_view name;
  std::string_view script;
};

inline constexpr auto kShells = std::to_array<Shell>({
    {"bash", R"script(_mechc() {
  local line=${COMP_LINE:0:COMP_POINT} words lines word
  # The line is split here, since bash's own words also break at = and at :.
  # shellcheck disable=SC2162 # A backslash escapes a space.
  read -a words <<<"$line"
  [[ -z $2 && $line == *[[:space:]] ]] && words+=('')
  local before=${words[${#words[@]} - 1]%"$2"}
  mapfile -t lines < <("${1/#\~/$HOME}" __complete "${words[@]:1}" 2>/dev/null)
  COMPREPLY=()
  if [[ ${lines[0]-} == files ]]; then
    compopt -o filenames
    mapfile -t COMPREPLY < <(compgen -f -- "$2")
  fi
  for word in "${lines[@]:1}"; do
    word=${word%%$'\t'*}
    COMPREPLY+=("${word:${#before}}")
  done
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}
complete -F _mechc mechc
)script"},
    {"zsh", R"script(#compdef mechc
_mechc() {
  local -a lines whole unfinished
  local line word program=${(Q)words[1]} result=1
  lines=("${(@f)$(${program/#\~/$HOME} __complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
  for line in "${(@)lines[2,-1]}"; do
    word=${line%%$'\t'*}
    line=${word//:/\\:}:${line#*$'\t'}
    if [[ $word == *= ]]; then unfinished+=("${line%:}"); else whole+=("${line%:}"); fi
  done
  _describe value whole -U -- unfinished -U -S '' && result=0
  if [[ $lines[1] == files ]]; then
    compset -P 1 '--*='
    _files && result=0
  fi
  return result
}
if [[ $funcstack[1] == _mechc ]]; then _mechc "$@"; else compdef _mechc mechc; fi
)script"},
    {"fish", R"script(function __mechc_complete
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    set -l lines ($program __complete $words[2..] "$word" 2>/dev/null)
    string join \n -- $lines[2..]
    if test "$lines[1]" = files
        set -l option (string match -r -- '^--[^=]*=' "$word")
        set -l path (string replace -r -- '^--[^=]*=' '' "$word")
        string join \n -- "$option"(__fish_complete_path "$path" '')
    end
end
complete -c mechc -f -a '(__mechc_complete)'
)script"},
});

}  // namespace mechc::cli
