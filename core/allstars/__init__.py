"""Who makes the NBA All-Star teams?"""
