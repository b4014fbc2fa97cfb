"""Until gokin exports the class from gokin.output.matrices."""

from gokin.output.matrices import Matrix as Matrix
