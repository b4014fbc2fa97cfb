CREATE (:GokinSource {name: $name, part: $part, content: $content, size: size($content)})
