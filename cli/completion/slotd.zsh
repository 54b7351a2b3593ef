#compdef slotd
# `slotd __complete` gives "files" or "words", and then a candidate a line.
_slotd() {
	local line result=1
	local -a lines candidates
	lines=("${(@f)$("${words[1]/#\~/$HOME}" __complete -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)}")
	for line in "${(@)lines[2,-1]}"; do
		line=${${line//\\/\\\\}//:/\\:}
		candidates+=("${line/$'\t'/:}")
	done
	_describe slotd candidates && result=0
	if [[ ${lines[1]} == files ]]; then
		compset -P '--[^=]#='
		_files && result=0
	fi
	return result
}

if [[ ${funcstack[1]} == _slotd ]]; then
	_slotd "$@"
else
	compdef _slotd slotd
fi
