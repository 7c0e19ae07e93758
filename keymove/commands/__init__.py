"""One module for each command. `keymove.cli` offers the `command` of every module here that has one."""
