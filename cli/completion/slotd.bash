# Completion of slotd, for bash. `slotd __complete` gives "files" or "words", and then a candidate a line.
_slotd() {
	local kind word lead words=()
	# Bash splits a word at = and :, and replaces only its last part.
	for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
		if [[ ${#words[@]} -gt 0 && -n $word && ($word == [=:] || -n $lead) ]]; then
			words[${#words[@]} - 1]+=$word
		else
			words+=("$word")
		fi
		lead=
		[[ $word == [=:] ]] && lead=yes
	done
	lead=${words[${#words[@]} - 1]%"$2"}

	COMPREPLY=()
	{
		read -r kind
		while IFS=$'\t' read -r word _; do
			# A slot's name comes from what callers say: it is quoted, and never expanded.
			printf -v word %q "${word#"$lead"}"
			COMPREPLY+=("${word//\\,/,}")
		done
	} < <("${1/#\~/$HOME}" __complete -- "${words[@]}" 2>/dev/null)
	[[ $kind == files ]] || compopt +o default 2>/dev/null
	return 0
}
complete -o default -F _slotd slotd
