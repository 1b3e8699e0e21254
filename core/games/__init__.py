"""Who wins an NBA game? After Lin, Short and Sundaresan."""
