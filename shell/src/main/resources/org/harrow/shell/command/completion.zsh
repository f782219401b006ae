#compdef harrow
# Tab completion for harrow in zsh, written by 'harrow completion zsh'.

# SHARED

_harrow() {
  setopt local_options null_glob
  local -a offers
  local kind typed
  _harrow_complete "${(@)words[2,CURRENT-1]}" "$PREFIX"
  compset -p $((${#PREFIX} - ${#typed}))
  case $kind in
    FILES) _files ;;
    FOLDERS) _files -/ ;;
    *_ASSIGNMENTS) _describe setting offers -S '' ;;
    *) _describe harrow offers ;;
  esac
}

# From a folder on fpath, this file is the function's body; sourced, it registers the function.
if [ "${funcstack[1]}" = _harrow ]; then
  _harrow "$@"
else
  compdef _harrow harrow
fi
