# Usage: unchecked.sh SCRIPT
# Prints the statements of SCRIPT whose failure errexit would let pass: `! a`, and `a && b`, unless
# they come last. Bash lays the script out, one statement a line and with ';' after all but the last.
eval "script() { :
$(<"$1")
}"
declare -f script |
    sed -zE -e "s/\\\\.|'[^']*'|\"([^\"\\\\]|\\\\.)*\"/_/g" \
        -e ':inner; s/\([^()\n]*\)|\[\[ [^\n]* \]\]/_/; t inner' |
    grep -E '^ *(! |.* && ).*;$' |
    grep -vE '^ *(if|while|until) | \|\| [^&]*$| && (break|continue|return|exit)\b'
