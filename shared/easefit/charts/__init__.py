"""Reads the size charts that shops already have. `reader` takes a file through these stages:

1. `tables` turns the file into tables of text cells.
2. `layout` finds the charts among the rows, whichever way round they are.
3. `parts` gives each its titles, and `facts` reads each cell as one measurement of one size.
4. `grouping` decides which parts are one chart, and `assembly` joins their facts into a checked garment.

The stages share `wording`, which says what a heading, a figure or a title means.
"""
