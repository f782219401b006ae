# Sets offers to words, each perhaps with a colon and its description, or to @ and another question.
_harrow_ask() {
  offers=()
  case $1 in
    # TABLE
  esac
}

# Takes the words after 'harrow', up to the cursor. Sets offers, kind (FILES, FOLDERS or another), and typed: the part of
# the last word that is to be completed.
_harrow_complete() {
  local command='' option='' previous='' operands=0 folder=profiles file
  while [ $# -gt 1 ]; do
    if [ -n "$option" ]; then
      [ "$option" != --profiles ] || folder=$1
      option=''
    elif [ -z "$command" ]; then
      command=$1
    elif [[ $1 == -* ]]; then
      _harrow_ask "$command $1"
      [ ${#offers[@]} = 0 ] || option=$1
    else
      operands=$((operands + 1)) previous=$1
    fi
    shift
  done

  typed=$1
  if [[ -z $option && $typed == --*=* ]]; then
    option=${typed%%=*} typed=${typed#*=}
  fi
  if [[ -z $command || $command == help ]]; then
    kind=commands
  elif [ -n "$option" ]; then
    kind="$command $option"
  elif [[ $typed == -* ]]; then
    kind="$command options"
  else
    kind="$command $operands"
  fi

  _harrow_ask "$kind"
  while [[ ${offers[*]-} == @* ]]; do
    kind=${offers[*]}
    kind=${kind#@}
    if [ "$kind" = VALUES ]; then
      kind="setting $previous"
    elif [[ $kind == *_ASSIGNMENTS && $typed == *=* ]]; then
      kind="setting ${typed%%=*}" typed=${typed#*=}
    fi
    _harrow_ask "$kind"
  done
  if [ "$kind" = PROFILES ]; then
    for file in "$folder"/*.yaml "$folder"/*.yml; do
      [ -f "$file" ] || continue
      file=${file##*/}
      offers+=("${file%.*}")
    done
  fi
}
