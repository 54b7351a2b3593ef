# Completion of slotd, for fish. `slotd __complete` gives "files" or "words", and then a candidate a line.
function __slotd_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l lines ($words[1] __complete -- $words[2..] "$current" 2>/dev/null)
    string join \n -- $lines[2..]
    if test "$lines[1]" = files
        __fish_complete_path "$current"
    end
end
complete -c slotd -f -a '(__slotd_complete)'
