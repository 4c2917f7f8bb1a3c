"""One module for each part of the page; `dispatch` calls the functions marked `@handler`."""
