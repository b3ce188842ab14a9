site_name: Undula
site_dir: build/site
use_directory_urls: false # The pages also open from a folder, with no server.

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
extra_css: [assets/manual.css]

hooks:
  - tools/manual/equations.py

markdown_extensions:
  - pymdownx.arithmatex: {generic: true}
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

plugins:
  - search
