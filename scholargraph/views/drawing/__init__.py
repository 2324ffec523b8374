"""What figures are drawn with. A figure is plain SVG: it needs no script, links on, and saves as it looks."""
