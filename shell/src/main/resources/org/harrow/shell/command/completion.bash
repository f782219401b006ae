# Tab completion for harrow in bash, written by 'harrow completion bash'.

# SHARED

_harrow() {
  local line=${COMP_LINE:0:COMP_POINT} words offers kind typed word
  # COMP_WORDS is cut at every colon and equals sign, and so in the middle of URLs and settings.
  # shellcheck disable=SC2162 # a backslash is meant to protect a space
  IFS=$' \t' read -a words <<<"$line"
  [[ $line != *[!\\]' ' ]] || words+=('')
  _harrow_complete "${words[@]:1}"

  COMPREPLY=()
  case $kind in
    FILES | FOLDERS)
      compopt -o filenames 2>/dev/null
      while IFS= read -r word; do
        COMPREPLY+=("$word")
      done < <(if [ "$kind" = FILES ]; then compgen -f -- "$typed"; else compgen -d -- "$typed"; fi)
      ;;
    *)
      [[ $kind != *_ASSIGNMENTS ]] || compopt -o nospace 2>/dev/null
      # A profile is named after a file, whose name may need quoting.
      for word in ${offers[@]+"${offers[@]%%:*}"}; do
        [[ $word != "$typed"* ]] || { printf -v word %q "$word" && COMPREPLY+=("$word"); }
      done
      ;;
  esac
}

complete -F _harrow harrow
