#!/bin/sh
# Starts and stops nothing. scripts/install puts this folder first on the PATH of the packages' own scripts.
