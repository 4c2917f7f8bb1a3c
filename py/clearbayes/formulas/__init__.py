"""Each formula that more than one model uses: its log, its exact fraction and its typeset form."""
