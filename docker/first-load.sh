#!/bin/sh
# Loads each species in $SPECIES that the database lacks. Those that it has are left to the refresh.
set -eu

for species in $SPECIES; do
    if gokin status 2>/dev/null | awk -F '\t' '$1 == "dataset" { print $2 }' | grep -qxF "$species"; then
        echo "Dataset $species is already loaded."
    else
        gokin load --species "$species" --dataset "$species"
    fi
done
